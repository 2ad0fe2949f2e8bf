#include "viewport-fixture.h"
#include "outputs.h"

static Fixture shared;

static LqDocument *new_document(void) {
    g_auto(LqProject) project = lq_test_load_inline(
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

Fixture fixture_open(void) {
    Fixture fixture = {new_document(), GTK_WINDOW(gtk_window_new())};
    fixture.viewport = LQ_VIEWPORT(lq_viewport_new(fixture.document));
    gtk_window_set_default_size(fixture.window, 640, 400);
    gtk_window_set_child(fixture.window, GTK_WIDGET(fixture.viewport));
    lq_ui_present(fixture.window);
    fixture.canvas = lq_ui_find_type(GTK_WIDGET(fixture.viewport), LQ_TYPE_CANVAS);
    return fixture;
}

static void set_flag(gpointer flag, GObject *gone) {
    *(gboolean *)flag = TRUE;
}

void fixture_close(Fixture *fixture) {
    gboolean is_released = FALSE;
    g_object_weak_ref(G_OBJECT(fixture->document), set_flag, &is_released);
    gtk_window_destroy(fixture->window);
    g_object_unref(fixture->document);
    LQ_UI_WAIT_FOR(is_released);
}

void fixture_wait_idle(Fixture *fixture) {
    LQ_UI_WAIT_FOR(lq_viewport_is_idle(fixture->viewport));
}

void fixture_set_output_size(Fixture *fixture, guint width, guint height) {
    LqOutput output = lq_outputs_get_current(fixture->document);
    output.settings.width = width;
    output.settings.height = height;
    lq_outputs_store(fixture->document, &output);
}

static void reset(Fixture *fixture) {
    LqDocument *document = fixture->document;
    lq_document_drop_candidate(document);
    while (lq_document_undo(document))
        continue;
    lq_transport_set_frame_number(document->transport, 0);
    lq_selection_set_node(document->selection, LQ_NONE);
    lq_selection_set_part(document->selection, LQ_PART_PATH, NULL);
    g_object_set(document->posing, "detached", FALSE, "preview", TRUE, "auto-key", FALSE, NULL);
    fixture_activate(fixture, "tool::move");

    gtk_widget_grab_focus(GTK_WIDGET(fixture->viewport));
    fixture_wait_idle(fixture);
}

static void run_test(gconstpointer test) {
    if (!shared.window)
        shared = fixture_open();
    if (!gtk_window_is_active(shared.window))
        lq_ui_present(shared.window);
    reset(&shared);
    ((void (*)(Fixture *))test)(&shared);
}

void fixture_add_test(const char *path, void (*test)(Fixture *fixture)) {
    g_test_add_data_func(path, test, run_test);
}

int fixture_run_tests(void) {
    int status = g_test_run();
    if (shared.window)
        fixture_close(&shared);
    return status;
}

void fixture_activate(Fixture *fixture, const char *detailed_action) {
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    GActionGroup *actions = lq_viewport_get_actions(fixture->viewport);
    g_assert_true(g_action_parse_detailed_name(detailed_action, &name, &target, NULL));
    g_assert_true(g_action_group_get_action_enabled(actions, name));
    g_action_group_activate_action(actions, name, target);
}

void fixture_detach(Fixture *fixture) {
    fixture_activate(fixture, "detached");
    LQ_CANVAS(fixture->canvas)->controller.free_view = (LqView){{0, 1, 14}, LQ_QUAT_IDENTITY};
    lq_canvas_update(LQ_CANVAS(fixture->canvas));
    fixture_wait_idle(fixture);
}

LqScreen fixture_get_screen(Fixture *fixture) {
    return lq_canvas_get_screen(LQ_CANVAS(fixture->canvas));
}

LqPoint fixture_locate(Fixture *fixture, LqVec3 position) {
    LqScreen screen = fixture_get_screen(fixture);
    LqPoint point;
    g_assert_true(lq_screen_project(&screen, position, &point));
    return point;
}

void fixture_move_to(Fixture *fixture, LqVec3 position) {
    LqPoint point = fixture_locate(fixture, position);
    lq_ui_move(fixture->canvas, point.x, point.y);
}

void fixture_click(Fixture *fixture, LqVec3 position) {
    LqPoint point = fixture_locate(fixture, position);
    lq_ui_click_at(fixture->canvas, point.x, point.y, GDK_BUTTON_PRIMARY);
    fixture_wait_idle(fixture);
}

gboolean fixture_shows_color(Fixture *fixture, LqPoint point, GdkRGBA color) {
    fixture_wait_idle(fixture);
    g_autoptr(GdkTexture) texture = lq_ui_capture(fixture->canvas);
    GdkRGBA pixel = lq_ui_get_pixel(texture, (int)point.x, (int)point.y);
    return fabsf(pixel.red - color.red) + fabsf(pixel.green - color.green) +
               fabsf(pixel.blue - color.blue) <
           0.05;
}

gboolean fixture_says(Fixture *fixture, const char *words) {
    lq_ui_flush();
    return lq_ui_find_label(GTK_WIDGET(fixture->viewport), words) != NULL;
}

guint fixture_find_node(Fixture *fixture, const char *name) {
    return lq_test_find_node(lq_document_get_scene(fixture->document), name);
}
