/* Piloting and editing, with real key and pointer events. */
#include "palette.h"
#include "rig.h"

/* A unit of the easel is under 4 cm wherever these tests point. */
#define POINTER_METRES 0.05

static LqView get_view(Rig *rig) {
    return lq_viewport_get_view(rig->viewport);
}

static const LqPath *get_path(Rig *rig) {
    return lq_sequence_find(lq_document_get_sequence(rig->document), LQ_PART_PATH, "way");
}

static const LqTrack *get_walk(Rig *rig) {
    return lq_sequence_find(lq_document_get_sequence(rig->document), LQ_PART_TRACK, "walk");
}

static LqTransform get_transform(Rig *rig) {
    LqTransform local;
    g_assert_true(lq_posing_get_transform(rig->document->posing, &local));
    return local;
}

static void assert_no_edit(Rig *rig) {
    g_assert_null(lq_document_get_undo_name(rig->document));
    g_assert_true(lq_document_get_sequence(rig->document) ==
                  lq_document_get_accepted(rig->document));
}

static void assert_one_step(Rig *rig, const char *name) {
    g_assert_cmpstr(lq_document_get_undo_name(rig->document), ==, name);
    lq_document_undo(rig->document);
    assert_no_edit(rig);
}

/* Leaves the button down. */
static void pull(Rig *rig, LqVec3 from, LqVec3 to) {
    rig_move_to(rig, from);
    lq_ui_press(GDK_BUTTON_PRIMARY);
    rig_move_to(rig, lq_vec3_lerp(from, to, 0.5));
    rig_move_to(rig, to);
}

static void drag(Rig *rig, LqVec3 from, LqVec3 to) {
    pull(rig, from, to);
    lq_ui_release(GDK_BUTTON_PRIMARY);
}

static void test_fly(Rig *rig) {
    static const struct {
        const char *key;
        LqVec3 direction;
    } keys[] = {{"w", {0, 0, -1}}, {"a", {-1, 0, 0}}, {"s", {0, 0, 1}},
                {"d", {1, 0, 0}},  {"q", {0, -1, 0}}, {"shift+e", {0, 1, 0}}};
    lq_ui_move(rig->easel, 300, 200);
    lq_ui_press(GDK_BUTTON_SECONDARY);
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        LqVec3 before = get_view(rig).translation;
        lq_ui_key(keys[i].key);
        lq_assert_vec3(lq_vec3_normalize(lq_vec3_sub(get_view(rig).translation, before)),
                       keys[i].direction, 1e-9);
    }
    lq_ui_key_down("w");
    LQ_UI_WAIT_FOR(get_view(rig).translation.z < 9.7);
    lq_ui_key_up("w");
    lq_ui_release(GDK_BUTTON_SECONDARY);
    assert_no_edit(rig);
    LqRect frame = rig_get_screen(rig).rect;
    g_assert_true(rig_says(rig, "Not keyed"));
    g_assert_true(rig_shows_color(rig, (LqPoint){frame.x - 2, 200}, LQ_COLOR_CANDIDATE));
    lq_ui_screenshot(GTK_WIDGET(rig->viewport), "viewport-candidate");
    lq_ui_click(lq_ui_find_tooltip(GTK_WIDGET(rig->viewport), "Drop it"));
    g_assert_false(rig_says(rig, "Not keyed"));
    lq_assert_vec3(get_view(rig).translation, (LqVec3){0, 0, 10}, 0);
}

/* Letting go within the frame flies for exactly the shortest step. */
static double tap_forward(Rig *rig, const char *keys) {
    double before = get_view(rig).translation.z;
    lq_ui_key(keys);
    return before - get_view(rig).translation.z;
}

static void test_speed(Rig *rig) {
    lq_ui_move(rig->easel, 300, 200);
    lq_ui_press(GDK_BUTTON_SECONDARY);
    double plain = tap_forward(rig, "w");
    g_assert_cmpfloat_with_epsilon(tap_forward(rig, "shift+w"), 4 * plain, 1e-9);
    lq_ui_scroll(2);
    g_assert_cmpfloat_with_epsilon(tap_forward(rig, "w"), 1.25 * 1.25 * plain, 1e-9);
    lq_ui_scroll(-2);
    lq_ui_release(GDK_BUTTON_SECONDARY);
}

static void test_look(Rig *rig) {
    lq_ui_drag(rig->easel, 300, 200, 380, 150, GDK_BUTTON_SECONDARY);
    LqView view = *lq_posing_get_pose(rig->document->posing);
    LqVec3 forward = lq_view_get_forward(&view);
    g_assert_true(forward.x > 0.1 && forward.y > 0.1);
    g_assert_cmpfloat(fabs(lq_quat_rotate(view.rotation, (LqVec3){1, 0, 0}).y), <, 1e-12);
    lq_assert_vec3(view.translation, (LqVec3){0, 0, 10}, 0);
    /* Escape undoes the look that is under way, and not the one before it. */
    lq_ui_press(GDK_BUTTON_SECONDARY);
    lq_ui_move(rig->easel, 200, 200);
    lq_ui_key("Escape");
    lq_ui_move(rig->easel, 150, 200);
    lq_ui_release(GDK_BUTTON_SECONDARY);
    lq_assert_rotation(get_view(rig).rotation, view.rotation, 1e-12);
    lq_ui_key("alt+Left");
    g_assert_cmpfloat_with_epsilon(lq_quat_to_euler(get_view(rig).rotation).y,
                                   lq_quat_to_euler(view.rotation).y + G_PI / 90, 1e-12);
}

static void test_auto_key_flight(Rig *rig) {
    lq_posing_set_auto_key(rig->document->posing, TRUE);
    lq_ui_move(rig->easel, 300, 200);
    lq_ui_press(GDK_BUTTON_SECONDARY);
    lq_ui_key("w");
    lq_ui_key("d");
    assert_no_edit(rig);
    LqVec3 flown = get_view(rig).translation;
    lq_ui_release(GDK_BUTTON_SECONDARY);
    lq_assert_vec3(get_walk(rig)->keys.items[0].value.vec3, flown, 0);
    lq_document_undo(rig->document);
    assert_no_edit(rig);
}

static void test_free_view(Rig *rig) {
    lq_posing_set_auto_key(rig->document->posing, TRUE);
    lq_selection_set_node(rig->document->selection, rig_find_node(rig, "Child"));
    lq_ui_key("0");
    lq_ui_key("f");
    rig_settle(rig);
    LqVec3 child = {3, 0, 0}, before = get_view(rig).translation;
    LqRect rect = rig_get_screen(rig).rect;
    LqPoint middle = {rect.width / 2, rect.height / 2};
    lq_ui_drag(rig->easel, 100, 100, 200, 130, GDK_BUTTON_MIDDLE);
    g_assert_cmpfloat(lq_vec3_distance(get_view(rig).translation, before), >, 1);
    g_assert_cmpfloat(lq_point_distance(rig_locate(rig, child), middle), <, 1e-6);
    lq_ui_scroll(1);
    g_assert_cmpfloat_with_epsilon(lq_vec3_distance(get_view(rig).translation, child),
                                   0.85 * lq_vec3_distance(before, child), 1e-9);
    lq_ui_key_down("shift");
    lq_ui_drag(rig->easel, 100, 100, 140, 130, GDK_BUTTON_MIDDLE);
    lq_ui_key_up("shift");
    LqPoint panned = {middle.x + 40, middle.y + 30};
    g_assert_cmpfloat(lq_point_distance(rig_locate(rig, child), panned), <, 1e-3);
    lq_ui_key("w");
    assert_no_edit(rig);
    g_assert_false(lq_posing_has_unkeyed(rig->document->posing));
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(rig->viewport), "hero"));
    lq_assert_vec3(get_view(rig).translation, (LqVec3){0, 0, 10}, 0);
}

static void test_pick(Rig *rig) {
    LqDocument *document = rig->document;
    rig_click(rig, (LqVec3){3, 0, 0});
    g_assert_cmpuint(lq_selection_get_node(document->selection), ==, rig_find_node(rig, "Child"));
    lq_transport_set_frame_number(document->transport, 72);
    rig_settle(rig);
    rig_click(rig, (LqVec3){0, 0, 0});
    g_assert_cmpuint(lq_selection_get_node(document->selection), ==, LQ_NONE);
    rig_click(rig, (LqVec3){0, 1.5, 0});
    g_assert_cmpstr(lq_selection_get_binding(document->selection), ==, "crate");
    rig_detach(rig);
    rig_click(rig, (LqVec3){-3, 2, 0});
    g_assert_cmpuint(lq_selection_get_node(document->selection), ==, rig_find_node(rig, "Lamp"));
    rig_click(rig, (LqVec3){1.5, 0, 7});
    g_assert_cmpstr(lq_selection_get_binding(document->selection), ==, "hero");
}

static void test_move_under_parent(Rig *rig) {
    lq_selection_set_node(rig->document->selection, rig_find_node(rig, "Child"));
    pull(rig, (LqVec3){4.2, 0, 0}, (LqVec3){2.2, 0, 0});
    lq_ui_screenshot(GTK_WIDGET(rig->viewport), "viewport-move");
    lq_ui_release(GDK_BUTTON_PRIMARY);
    /* The parent's z is the World's x, doubled. */
    lq_assert_vec3(get_transform(rig).translation, (LqVec3){1, 0, -1}, POINTER_METRES);
    g_assert_true(rig_says(rig, "Apply to World"));
    assert_no_edit(rig);
    g_assert_true(
        rig_shows_color(rig, rig_locate(rig, (LqVec3){0.7, -0.35, 0.5}), (GdkRGBA){0, 0, 1, 1}));
    LqVec3 moved = get_transform(rig).translation;
    pull(rig, (LqVec3){1, 1.2, 0}, (LqVec3){1, 2, 0});
    lq_ui_key("Escape");
    lq_ui_release(GDK_BUTTON_PRIMARY);
    lq_assert_vec3(get_transform(rig).translation, moved, 0);
}

static void test_rotate_and_scale(Rig *rig) {
    lq_selection_set_binding(rig->document->selection, "crate");
    lq_posing_set_auto_key(rig->document->posing, TRUE);
    LqScreen screen = rig_get_screen(rig);
    double size = LQ_GIZMO_SIZE * lq_screen_get_unit(&screen, 10), leg = size * G_SQRT2 / 2;
    lq_ui_key("2");
    lq_ui_key_down("ctrl");
    drag(rig, (LqVec3){leg, leg, 0}, (LqVec3){-leg, leg, 0});
    lq_assert_rotation(get_transform(rig).rotation, (LqQuat){0, 0, G_SQRT2 / 2, G_SQRT2 / 2}, 1e-9);
    lq_ui_key_up("ctrl");
    lq_document_undo(rig->document);
    assert_no_edit(rig);
    lq_ui_key("3");
    drag(rig, (LqVec3){0, size, 0}, (LqVec3){0, 1.5 * size, 0});
    lq_assert_vec3(get_transform(rig).scale, (LqVec3){1, 1.5, 1}, 0.02);
    g_assert_false(lq_posing_has_unkeyed(rig->document->posing));
}

static void test_drag_key(Rig *rig) {
    rig_detach(rig);
    drag(rig, (LqVec3){2, 0, 6}, (LqVec3){-1, 2, 6});
    lq_assert_vec3(get_walk(rig)->keys.items[1].value.vec3, (LqVec3){-1, 2, 6}, POINTER_METRES);
    g_assert_cmpuint(lq_selection_get_keys(rig->document->selection).items[0].tick, ==, 96);
    assert_one_step(rig, "Move Key");
}

static void count_refusal(LqDocument *document, LqProblems *problems, guint *count) {
    g_assert_nonnull(strstr(lq_problems_get(problems, 0)->message, "locked"));
    ++*count;
}

static void test_locked_key(Rig *rig) {
    LqTrack locked = *get_walk(rig);
    locked.locked = TRUE;
    g_autoptr(LqProblems) problems = lq_problems_new();
    lq_document_commit(
        rig->document, "Lock",
        lq_sequence_with(lq_document_get_accepted(rig->document), LQ_PART_TRACK, &locked),
        problems);
    guint refusals = 0;
    gulong handler =
        g_signal_connect(rig->document, "refused", G_CALLBACK(count_refusal), &refusals);
    rig_detach(rig);
    drag(rig, (LqVec3){2, 0, 6}, (LqVec3){-1, 2, 6});
    g_signal_handler_disconnect(rig->document, handler);
    g_assert_cmpuint(refusals, ==, 1);
    assert_one_step(rig, "Lock");
}

static void test_cancel_drag(Rig *rig) {
    rig_detach(rig);
    pull(rig, (LqVec3){-4, -3, 0}, (LqVec3){-5, -1, 0});
    lq_assert_vec3(get_path(rig)->points.items[0], (LqVec3){-5, -1, 0}, POINTER_METRES);
    lq_ui_key("Escape");
    rig_move_to(rig, (LqVec3){-6, -1, 0});
    lq_ui_release(GDK_BUTTON_PRIMARY);
    assert_no_edit(rig);
    /* Another window takes the keyboard. */
    pull(rig, (LqVec3){-4, -3, 0}, (LqVec3){-5, -1, 0});
    GtkWindow *other = GTK_WINDOW(gtk_window_new());
    lq_ui_present(other);
    assert_no_edit(rig);
    lq_ui_release(GDK_BUTTON_PRIMARY);
    gtk_window_destroy(other);
    assert_no_edit(rig);
    /* The grab is lost, as when the tab is hidden. */
    lq_ui_present(rig->window);
    pull(rig, (LqVec3){-4, -3, 0}, (LqVec3){-5, -1, 0});
    g_assert_cmpfloat(get_path(rig)->points.items[0].x, <, -4.5);
    gtk_widget_set_visible(rig->easel, FALSE);
    gtk_widget_set_visible(rig->easel, TRUE);
    lq_ui_release(GDK_BUTTON_PRIMARY);
    assert_no_edit(rig);
}

static void test_path_points(Rig *rig) {
    rig_detach(rig);
    drag(rig, (LqVec3){0, -3, 0}, (LqVec3){0, -2, 0});
    lq_assert_vec3(get_path(rig)->points.items[1], (LqVec3){0, -2, 0}, POINTER_METRES);
    assert_one_step(rig, "Move Path Point");
    rig_move_to(rig, (LqVec3){-2, -3, 0});
    lq_ui_double_click();
    lq_assert_vec3(get_path(rig)->points.items[1], (LqVec3){-2, -3, 0}, POINTER_METRES);
    lq_ui_screenshot(GTK_WIDGET(rig->viewport), "viewport-points");
    assert_one_step(rig, "Add Path Point");
    lq_ui_key("Delete");
    lq_assert_vec3(get_path(rig)->points.items[1], (LqVec3){4, -3, 0}, 0);
    assert_one_step(rig, "Remove Path Point");
}

static void test_points_by_keyboard(Rig *rig) {
    rig_detach(rig);
    lq_ui_key("bracketleft");
    lq_ui_key("Insert");
    lq_assert_vec3(get_path(rig)->points.items[3], (LqVec3){8, -3, 0}, 1e-9);
    LqPoint before = rig_locate(rig, get_path(rig)->points.items[3]);
    lq_ui_key("ctrl+Up");
    LqPoint after = rig_locate(rig, get_path(rig)->points.items[3]);
    g_assert_cmpfloat(lq_point_distance(after, (LqPoint){before.x, before.y - 5}), <, 1e-6);
    rig_activate(rig, "remove-point");
    g_assert_cmpuint(get_path(rig)->points.count, ==, 3);
}

int main(int argc, char **argv) {
    lq_ui_init(&argc, &argv);
    rig_add_test("/pilot/fly", test_fly);
    rig_add_test("/pilot/speed", test_speed);
    rig_add_test("/pilot/look", test_look);
    rig_add_test("/pilot/auto-key", test_auto_key_flight);
    rig_add_test("/pilot/free-view", test_free_view);
    rig_add_test("/tools/pick", test_pick);
    rig_add_test("/tools/move-under-parent", test_move_under_parent);
    rig_add_test("/tools/rotate-and-scale", test_rotate_and_scale);
    rig_add_test("/tools/drag-key", test_drag_key);
    rig_add_test("/tools/locked-key", test_locked_key);
    rig_add_test("/tools/cancel-drag", test_cancel_drag);
    rig_add_test("/tools/path-points", test_path_points);
    rig_add_test("/tools/points-by-keyboard", test_points_by_keyboard);
    return rig_run_tests();
}
