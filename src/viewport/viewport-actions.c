#include "viewport-actions.h"

static const char *const tool_names[] = {"move", "rotate", "scale", NULL};
static const char *const profile_names[] = {"raster", "converged", "pathtraced", NULL};

static gboolean is_on(GActionGroup *actions, const char *name) {
    g_autoptr(GVariant) state = g_action_group_get_action_state(actions, name);
    return g_variant_get_boolean(state);
}

/* The place among `names` of the action's state, which is one of them. */
static guint get_choice(GActionGroup *actions, const char *name, const char *const *names) {
    g_autoptr(GVariant) state = g_action_group_get_action_state(actions, name);
    guint choice = 0;
    while (names[choice + 1] && !g_str_equal(names[choice], g_variant_get_string(state, NULL)))
        choice++;
    return choice;
}

static void apply_options(GActionGroup *actions, const char *name, GVariant *state,
                          LqCanvas *canvas) {
    LqViewOptions options = {
        .tool = get_choice(actions, "tool", tool_names),
        .profile = get_choice(actions, "refine", profile_names),
        .local_axes = is_on(actions, "local-axes"),
        .grid = is_on(actions, "show-grid"),
        .icons = is_on(actions, "show-icons"),
        .paths = is_on(actions, "show-paths"),
        .inset = is_on(actions, "show-inset"),
        .thirds = is_on(actions, "show-thirds"),
        .safe_areas = is_on(actions, "show-safe-areas"),
    };
    lq_canvas_set_options(canvas, &options);
}

static void change_tool(GSimpleAction *action, GVariant *name, gpointer canvas) {
    g_return_if_fail(g_strv_contains(tool_names, g_variant_get_string(name, NULL)));
    g_simple_action_set_state(action, name);
}

static void change_profile(GSimpleAction *action, GVariant *name, gpointer canvas) {
    g_return_if_fail(g_strv_contains(profile_names, g_variant_get_string(name, NULL)));
    g_simple_action_set_state(action, name);
}

static void frame_selection(GSimpleAction *action, GVariant *parameter, gpointer canvas) {
    lq_canvas_frame_selection(canvas);
}

static void add_point(GSimpleAction *action, GVariant *parameter, gpointer canvas) {
    lq_canvas_add_point(canvas);
}

static void remove_point(GSimpleAction *action, GVariant *parameter, gpointer canvas) {
    lq_canvas_remove_point(canvas);
}

static void reload(GSimpleAction *action, GVariant *parameter, gpointer canvas) {
    lq_canvas_reload(canvas);
}

static const GActionEntry entries[] = {
    {"tool", NULL, "s", "'move'", change_tool},
    {"refine", NULL, "s", "'raster'", change_profile},
    {"local-axes", .state = "false"},
    {"show-grid", .state = "true"},
    {"show-icons", .state = "true"},
    {"show-paths", .state = "true"},
    {"show-inset", .state = "true"},
    {"show-thirds", .state = "false"},
    {"show-safe-areas", .state = "false"},
    {"frame-selection", frame_selection},
    {"add-point", add_point},
    {"remove-point", remove_point},
    {"reload", reload},
};

static void add_property(GActionMap *map, LqDocument *document, const char *name) {
    g_autoptr(GPropertyAction) action = g_property_action_new(name, document->posing, name);
    g_action_map_add_action(map, G_ACTION(action));
}

GActionGroup *lq_viewport_actions_new(LqCanvas *canvas, LqDocument *document) {
    GActionMap *map = G_ACTION_MAP(g_simple_action_group_new());
    g_action_map_add_action_entries(map, entries, G_N_ELEMENTS(entries), canvas);
    add_property(map, document, "detached");
    add_property(map, document, "preview");
    g_signal_connect_object(map, "action-state-changed", G_CALLBACK(apply_options), canvas, 0);
    apply_options(G_ACTION_GROUP(map), NULL, NULL, canvas);
    return G_ACTION_GROUP(map);
}

static void enable(GActionGroup *actions, const char *name, gboolean enabled) {
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(actions), name)), enabled);
}

void lq_viewport_actions_update(GActionGroup *actions, const LqViewStatus *status) {
    enable(actions, "frame-selection", status->has_picture);
    enable(actions, "add-point", status->can_add_point);
    enable(actions, "remove-point", status->has_point);
    enable(actions, "reload", status->worker.failure != NULL);
}

void lq_viewport_actions_bind_keys(GtkWidgetClass *class) {
    for (guint tool = 0; tool_names[tool]; tool++)
        gtk_widget_class_add_binding_action(class, GDK_KEY_1 + tool, 0, "viewport.tool", "s",
                                            tool_names[tool]);
    gtk_widget_class_add_binding_action(class, GDK_KEY_0, 0, "viewport.detached", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_f, 0, "viewport.frame-selection", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_Insert, 0, "viewport.add-point", NULL);
}
