/* The actions that viewport.h lists, and the keys for them. */
#include "canvas-private.h"
#include "keying.h"
#include "outputs.h"
#include "settings/setting.h"
#include "subject.h"
#include "widgets.h"

static const char *const tool_names[] = {"move", "rotate", "scale", NULL};
static const char *const pick_names[] = {"none", "focus", "keep-focus", "aim", "parent", NULL};
static const char *const device_names[] = {"auto", "cpu", "gpu", NULL};

static gboolean is_on(GActionGroup *actions, const char *name) {
    g_autoptr(GVariant) state = g_action_group_get_action_state(actions, name);
    return g_variant_get_boolean(state);
}

/* The index in `choices` of the action's state; 0 for a word that is none of them. */
static guint get_choice(GActionGroup *actions, const char *name, const char *const *choices) {
    g_autoptr(GVariant) state = g_action_group_get_action_state(actions, name);
    for (guint i = 0; choices[i]; i++)
        if (g_str_equal(choices[i], g_variant_get_string(state, NULL)))
            return i;
    g_return_val_if_reached(0);
}

static void read_options(LqCanvas *self) {
    GActionGroup *actions = self->actions;
    lq_tools_cancel(self);
    self->options = (LqViewOptions){
        .tool = get_choice(actions, "tool", tool_names),
        .pick = get_choice(actions, "pick", pick_names),
        .profile =
            get_choice(actions, "refine", lq_setting_get_choices(lq_setting_find("profile"))),
        .local_axes = is_on(actions, "local-axes"),
        .grid = is_on(actions, "show-grid"),
        .icons = is_on(actions, "show-icons"),
        .paths = is_on(actions, "show-paths"),
        .inset = is_on(actions, "show-inset"),
        .thirds = is_on(actions, "show-thirds"),
        .safe_areas = is_on(actions, "show-safe-areas"),
        .titles = is_on(actions, "show-titles"),
    };
    /* Then Escape reaches the canvas. */
    if (self->options.pick != LQ_PICK_NONE)
        gtk_widget_grab_focus(GTK_WIDGET(self));
    guint device = get_choice(actions, "device", device_names);
    lq_render_worker_set_device(self->worker, device > 0 ? device_names[device] : NULL);
    lq_canvas_update(self);
}

static void reload(LqCanvas *self) {
    lq_render_worker_reload(self->worker);
    lq_canvas_update(self);
}

static void detach(LqCanvas *self) {
    lq_subject_attach(self->document, NULL);
}

static void add_to_move(LqCanvas *self) {
    lq_keying_add_to_move(self->document);
}

static void restore(LqCanvas *self) {
    lq_posing_restore(self->posing);
}

static void show_film(LqCanvas *self) {
    lq_posing_unpin(self->posing);
}

static void choose_output(LqCanvas *self, GVariant *id) {
    lq_posing_set_output(self->posing, g_variant_get_string(id, NULL));
}

static void add_output(LqCanvas *self, GVariant *shape) {
    lq_outputs_add(self->document, g_variant_get_string(shape, NULL));
}

static void add_output_actions(LqCanvas *self) {
    g_autoptr(GSimpleAction) chosen =
        g_simple_action_new_stateful("output", G_VARIANT_TYPE_STRING, g_variant_new_string(""));
    g_autoptr(GSimpleAction) added = g_simple_action_new("add-output", G_VARIANT_TYPE_STRING);
    LQ_CONNECT(chosen, "activate", choose_output, self);
    LQ_CONNECT(added, "activate", add_output, self);
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(chosen));
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(added));
}

static void add_command(LqCanvas *self, const char *name, GCallback run) {
    g_autoptr(GSimpleAction) action = g_simple_action_new(name, NULL);
    g_signal_connect_object(action, "activate", run, self, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
}

static void add_property(LqCanvas *self, const char *name) {
    g_autoptr(GPropertyAction) action = g_property_action_new(name, self->posing, name);
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
}

void lq_canvas_add_actions(LqCanvas *self) {
    static const GActionEntry options[] = {
        {"tool", NULL, "s", "'move'"},         {"refine", NULL, "s", "'raster'"},
        {"local-axes", .state = "false"},      {"show-grid", .state = "true"},
        {"show-icons", .state = "true"},       {"show-paths", .state = "true"},
        {"show-inset", .state = "true"},       {"show-thirds", .state = "false"},
        {"show-safe-areas", .state = "false"}, {"show-titles", .state = "true"},
        {"device", NULL, "s", "'auto'"},       {"pick", NULL, "s", "'none'"},
        {"viewpoints", .state = "false"},
    };
    self->actions = G_ACTION_GROUP(g_simple_action_group_new());
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), options, G_N_ELEMENTS(options),
                                    NULL);
    add_command(self, "frame-selection", G_CALLBACK(lq_controller_frame_selection));
    add_command(self, "add-point", G_CALLBACK(lq_canvas_add_point));
    add_command(self, "remove-point", G_CALLBACK(lq_canvas_remove_point));
    add_command(self, "reload", G_CALLBACK(reload));
    add_command(self, "detach", G_CALLBACK(detach));
    add_command(self, "add-to-move", G_CALLBACK(add_to_move));
    add_command(self, "restore", G_CALLBACK(restore));
    add_command(self, "show-film", G_CALLBACK(show_film));
    add_output_actions(self);
    add_property(self, "detached");
    add_property(self, "preview");
    LQ_CONNECT(self->actions, "action-state-changed", read_options, self);
    LQ_CONNECT(self->actions, "action-added", read_options, self);
    read_options(self);
}

void lq_canvas_enable_actions(LqCanvas *self) {
    const LqControlPoint *point = lq_canvas_get_point(self, self->tools.selected);
    lq_action_set_enabled(self->actions, "frame-selection",
                          lq_render_worker_get_result(self->worker) != NULL);
    lq_action_set_enabled(self->actions, "add-point", lq_canvas_get_insertion_anchor(self) != NULL);
    const LqBinding *subject =
        lq_sequence_find(lq_document_get_sequence(self->document), LQ_PART_BINDING,
                         lq_subject_get_binding(self->document));
    lq_action_set_enabled(self->actions, "detach", subject && subject->parent);
    lq_action_set_enabled(self->actions, "restore", lq_posing_can_restore(self->posing));
    lq_action_set_enabled(self->actions, "remove-point", point && !point->binding);
    lq_action_set_enabled(self->actions, "reload",
                          lq_render_worker_get_status(self->worker).failure != NULL);
}

GMenu *lq_canvas_new_options_menu(void) {
    GMenu *menu = g_menu_new();
    GMenu *section = lq_menu_add_section(menu, _("At Rest"));
    g_menu_append(section, _("_Raster"), "viewport.refine::raster");
    g_menu_append(section, _("C_onverged"), "viewport.refine::converged");
    g_menu_append(section, _("Pat_h Traced"), "viewport.refine::pathtraced");
    section = lq_menu_add_section(menu, _("Camera View"));
    g_menu_append(section, _("_Thirds"), "viewport.show-thirds");
    g_menu_append(section, _("_Safe Areas"), "viewport.show-safe-areas");
    g_menu_append(section, _("Titles and _Fades"), "viewport.show-titles");
    section = lq_menu_add_section(menu, _("Free View"));
    g_menu_append(section, _("_Grid"), "viewport.show-grid");
    g_menu_append(section, _("_Cameras and Lights"), "viewport.show-icons");
    g_menu_append(section, _("_Paths"), "viewport.show-paths");
    g_menu_append(section, _("_Final View Inset"), "viewport.show-inset");
    return menu;
}

GMenu *lq_canvas_new_camera_menu(void) {
    GMenu *menu = g_menu_new();
    GMenu *section = lq_menu_add_section(menu, NULL);
    g_menu_append(section, _("_Focus On…"), "viewport.pick::focus");
    g_menu_append(section, _("_Keep in Focus…"), "viewport.pick::keep-focus");
    section = lq_menu_add_section(menu, _("The Selection, or Else the Camera"));
    g_menu_append(section, _("_Aim At…"), "viewport.pick::aim");
    g_menu_append(section, _("A_ttach To…"), "viewport.pick::parent");
    g_menu_append(section, _("_Detach"), "viewport.detach");
    return menu;
}

GMenu *lq_canvas_new_output_menu(LqCanvas *self) {
    GMenu *menu = g_menu_new();
    GMenu *section = lq_menu_add_section(menu, NULL);
    const LqOutput *shown = lq_posing_get_output(self->posing);
    g_simple_action_set_state(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), "output")),
        g_variant_new_string(shown ? shown->id : ""));
    LQ_EACH (output, lq_document_get_sequence(self->document)->outputs) {
        g_autofree char *label = lq_output_describe(*output);
        lq_menu_add_named(section, label, "viewport.output", g_variant_new_string((*output)->id));
    }
    section = lq_menu_add_section(menu, _("Add an Output"));
    for (const LqOutputShape *shape = lq_output_shapes; shape->id; shape++)
        lq_menu_add_named(section, _(shape->label), "viewport.add-output",
                          g_variant_new_string(shape->id));
    return menu;
}

GMenu *lq_canvas_new_device_menu(void) {
    GMenu *menu = g_menu_new();
    GMenu *section = lq_menu_add_section(menu, _("Draw the Viewport On"));
    g_menu_append(section, _("_Automatic"), "viewport.device::auto");
    g_menu_append(section, _("_CPU"), "viewport.device::cpu");
    g_menu_append(section, _("_GPU"), "viewport.device::gpu");
    return menu;
}

void lq_canvas_bind_keys(GtkWidgetClass *class) {
    for (guint tool = 0; tool_names[tool]; tool++)
        gtk_widget_class_add_binding_action(class, GDK_KEY_1 + tool, 0, "viewport.tool", "s",
                                            tool_names[tool]);
    gtk_widget_class_add_binding_action(class, GDK_KEY_0, 0, "viewport.detached", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_f, 0, "viewport.frame-selection", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_F, GDK_SHIFT_MASK, "viewport.pick", "s",
                                        "focus");
    gtk_widget_class_add_binding_action(class, GDK_KEY_Insert, 0, "viewport.add-point", NULL);
}
