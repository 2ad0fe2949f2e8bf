#include "rig.h"

#include "easel-private.h"

static Rig shared;

static LqDocument *new_document(void) {
    g_auto(LqProject) project = lq_test_stage(
        "{'id': " ID(1) ", 'name': 'Crate', 'shape': 'box',"
                        " 'material': {'base_color': [1, 0, 0], 'unlit': true}},"
                        "{'id': " ID(
                            2) ", 'name': 'Parent', 'translation': [3, 0, 2], 'scale': [2, 2, 2],"
                               " 'rotation': [0, 0.7071067811865476, 0, 0.7071067811865476]},"
                               "{'id': " ID(3) ", 'name': 'Child', 'parent': " ID(
                                   2) ", 'shape': 'box',"
                                      " 'translation': [1, 0, 0], 'scale': [0.5, 0.5, 0.5],"
                                      " 'material': {'base_color': [0, 0, 1], 'unlit': true}},"
                                      "{'id': " ID(4) ", 'name': 'Lamp', 'translation': [-3, 2, "
                                                      "0], 'light': {'type': 'point'}}",
        "{'id': 'crate', 'kind': 'object', 'object': " ID(1) "}",
        "'paths': [{'id': 'way', 'type': 'polyline',"
        " 'points': [[-4, -3, 0], [0, -3, 0], [4, -3, 0]]}], 'tracks': ["
        "{'id': 'walk', 'binding': 'hero', 'channel': 'translation', 'keys':"
        " [{'tick': 0, 'value': [0, 0, 10]}, {'tick': 96, 'value': [2, 0, 6]}]},"
        "{'id': 'rise', 'binding': 'crate', 'channel': 'translation', 'keys':"
        " [{'tick': 0, 'value': [0, 0, 0]}, {'tick': 96, 'value': [0, 2, 0]}]}]");
    return lq_document_new(project.sequence, project.scene);
}

Rig rig_open(void) {
    Rig rig = {new_document(), GTK_WINDOW(gtk_window_new())};
    rig.viewport = LQ_VIEWPORT(lq_viewport_new(rig.document));
    gtk_window_set_default_size(rig.window, 640, 400);
    gtk_window_set_child(rig.window, GTK_WIDGET(rig.viewport));
    lq_ui_present(rig.window);
    rig.easel = lq_ui_find_type(GTK_WIDGET(rig.viewport), LQ_TYPE_EASEL);
    return rig;
}

static void set_flag(gpointer flag, GObject *gone) {
    *(gboolean *)flag = TRUE;
}

void rig_close(Rig *rig) {
    gboolean is_released = FALSE;
    g_object_weak_ref(G_OBJECT(rig->document), set_flag, &is_released);
    gtk_window_destroy(rig->window);
    g_object_unref(rig->document);
    LQ_UI_WAIT_FOR(is_released);
}

void rig_settle(Rig *rig) {
    LQ_UI_WAIT_FOR(lq_viewport_is_settled(rig->viewport));
}

static void reset(Rig *rig) {
    LqDocument *document = rig->document;
    lq_document_drop_candidate(document);
    while (lq_document_undo(document))
        continue;
    lq_transport_set_frame_number(document->transport, 0);
    lq_selection_set_node(document->selection, LQ_NONE);
    lq_selection_set_part(document->selection, LQ_PART_PATH, NULL);
    g_object_set(document->posing, "detached", FALSE, "preview", TRUE, "auto-key", FALSE, NULL);
    rig_activate(rig, "tool::move");
    lq_posing_set_aspect(rig->document->posing, 16.0 / 9);
    gtk_widget_grab_focus(GTK_WIDGET(rig->viewport));
    rig_settle(rig);
}

static void run_test(gconstpointer test) {
    if (!shared.window)
        shared = rig_open();
    if (!gtk_window_is_active(shared.window))
        lq_ui_present(shared.window);
    reset(&shared);
    ((void (*)(Rig *))test)(&shared);
}

void rig_add_test(const char *path, void (*test)(Rig *rig)) {
    g_test_add_data_func(path, test, run_test);
}

int rig_run_tests(void) {
    int status = g_test_run();
    if (shared.window)
        rig_close(&shared);
    return status;
}

void rig_activate(Rig *rig, const char *detailed_action) {
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    GActionGroup *actions = lq_viewport_get_actions(rig->viewport);
    g_assert_true(g_action_parse_detailed_name(detailed_action, &name, &target, NULL));
    g_assert_true(g_action_group_get_action_enabled(actions, name));
    g_action_group_activate_action(actions, name, target);
}

void rig_detach(Rig *rig) {
    rig_activate(rig, "detached");
    LQ_EASEL(rig->easel)->pilot.editor = (LqView){{0, 1, 14}, LQ_QUAT_IDENTITY};
    lq_easel_update(LQ_EASEL(rig->easel));
    rig_settle(rig);
}

LqScreen rig_get_screen(Rig *rig) {
    return lq_easel_get_screen(LQ_EASEL(rig->easel));
}

LqPoint rig_locate(Rig *rig, LqVec3 position) {
    LqScreen screen = rig_get_screen(rig);
    LqPoint point;
    g_assert_true(lq_screen_project(&screen, position, &point));
    return point;
}

void rig_move_to(Rig *rig, LqVec3 position) {
    LqPoint point = rig_locate(rig, position);
    lq_ui_move(rig->easel, point.x, point.y);
}

void rig_click(Rig *rig, LqVec3 position) {
    LqPoint point = rig_locate(rig, position);
    lq_ui_click_at(rig->easel, point.x, point.y, GDK_BUTTON_PRIMARY);
    rig_settle(rig);
}

gboolean rig_shows_color(Rig *rig, LqPoint point, GdkRGBA color) {
    rig_settle(rig);
    g_autoptr(GdkTexture) texture = lq_ui_capture(rig->easel);
    GdkRGBA pixel = lq_ui_get_pixel(texture, (int)point.x, (int)point.y);
    return fabsf(pixel.red - color.red) + fabsf(pixel.green - color.green) +
               fabsf(pixel.blue - color.blue) <
           0.05;
}

gboolean rig_says(Rig *rig, const char *words) {
    lq_ui_flush();
    return lq_ui_find_label(GTK_WIDGET(rig->viewport), words) != NULL;
}

guint rig_find_node(Rig *rig, const char *name) {
    return lq_test_find_node(lq_document_get_scene(rig->document), name);
}
