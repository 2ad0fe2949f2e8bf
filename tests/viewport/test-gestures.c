/* Piloting and editing, with real key and pointer events. */
#include "eval/messages.h"
#include "overlays/palette.h"
#include "viewport-fixture.h"

/* A unit of the canvas is under 4 cm wherever these tests point. */
#define POINTER_METRES 0.05

static LqView get_view(Fixture *fixture) {
    return lq_viewport_get_view(fixture->viewport);
}

static const LqPath *get_path(Fixture *fixture) {
    return lq_sequence_find(lq_document_get_sequence(fixture->document), LQ_PART_PATH, "way");
}

static const LqTrack *get_walk(Fixture *fixture) {
    return lq_sequence_find(lq_document_get_sequence(fixture->document), LQ_PART_TRACK, "walk");
}

static LqTransform get_transform(Fixture *fixture) {
    LqTransform local;
    g_assert_true(lq_posing_get_transform(fixture->document->posing, &local));
    return local;
}

static void assert_no_edit(Fixture *fixture) {
    g_assert_null(lq_document_get_undo_name(fixture->document));
    g_assert_true(lq_document_get_sequence(fixture->document) ==
                  lq_document_get_accepted(fixture->document));
}

static void assert_one_step(Fixture *fixture, const char *name) {
    g_assert_cmpstr(lq_document_get_undo_name(fixture->document), ==, name);
    lq_document_undo(fixture->document);
    assert_no_edit(fixture);
}

/* Leaves the button down. */
static void pull(Fixture *fixture, LqVec3 from, LqVec3 to) {
    fixture_move_to(fixture, from);
    lq_ui_press(GDK_BUTTON_PRIMARY);
    fixture_move_to(fixture, lq_vec3_lerp(from, to, 0.5));
    fixture_move_to(fixture, to);
}

static void drag(Fixture *fixture, LqVec3 from, LqVec3 to) {
    pull(fixture, from, to);
    lq_ui_release(GDK_BUTTON_PRIMARY);
}

static void test_fly(Fixture *fixture) {
    static const struct {
        const char *key;
        LqVec3 direction;
    } keys[] = {{"w", {0, 0, -1}}, {"a", {-1, 0, 0}}, {"s", {0, 0, 1}},
                {"d", {1, 0, 0}},  {"q", {0, -1, 0}}, {"shift+e", {0, 1, 0}}};
    lq_ui_move(fixture->canvas, 300, 200);
    lq_ui_press(GDK_BUTTON_SECONDARY);
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        LqVec3 before = get_view(fixture).translation;
        lq_ui_key(keys[i].key);
        lq_assert_vec3(lq_vec3_normalize(lq_vec3_sub(get_view(fixture).translation, before)),
                       keys[i].direction, 1e-9);
    }
    lq_ui_key_down("w");
    LQ_UI_WAIT_FOR(get_view(fixture).translation.z < 9.7);
    lq_ui_key_up("w");
    lq_ui_release(GDK_BUTTON_SECONDARY);
    assert_no_edit(fixture);
    LqRect frame = fixture_get_screen(fixture).rect;
    g_assert_true(fixture_says(fixture, "Not keyed"));
    g_assert_true(fixture_shows_color(fixture, (LqPoint){frame.x - 2, 200}, LQ_COLOR_UNKEYED));
    lq_ui_screenshot(GTK_WIDGET(fixture->viewport), "viewport-candidate");
    lq_ui_click(lq_ui_find_tooltip(GTK_WIDGET(fixture->viewport), "Drop it"));
    g_assert_false(fixture_says(fixture, "Not keyed"));
    lq_assert_vec3(get_view(fixture).translation, (LqVec3){0, 0, 10}, 0);
}

/* Letting go within the frame flies for exactly the shortest step. */
static double tap_forward(Fixture *fixture, const char *keys) {
    double before = get_view(fixture).translation.z;
    lq_ui_key(keys);
    return before - get_view(fixture).translation.z;
}

static void test_speed(Fixture *fixture) {
    lq_ui_move(fixture->canvas, 300, 200);
    lq_ui_press(GDK_BUTTON_SECONDARY);
    double plain = tap_forward(fixture, "w");
    g_assert_cmpfloat_with_epsilon(tap_forward(fixture, "shift+w"), 4 * plain, 1e-9);
    lq_ui_scroll(2);
    g_assert_cmpfloat_with_epsilon(tap_forward(fixture, "w"), 1.25 * 1.25 * plain, 1e-9);
    lq_ui_scroll(-2);
    lq_ui_release(GDK_BUTTON_SECONDARY);
}

static void test_look(Fixture *fixture) {
    lq_ui_drag(fixture->canvas, 300, 200, 380, 150, GDK_BUTTON_SECONDARY);
    LqView view = *lq_posing_get_pose(fixture->document->posing);
    LqVec3 forward = lq_view_get_forward(&view);
    g_assert_true(forward.x > 0.1 && forward.y > 0.1);
    g_assert_cmpfloat(fabs(lq_quat_rotate(view.rotation, (LqVec3){1, 0, 0}).y), <, 1e-12);
    lq_assert_vec3(view.translation, (LqVec3){0, 0, 10}, 0);
    /* Escape undoes the look that is under way, and not the one before it. */
    lq_ui_press(GDK_BUTTON_SECONDARY);
    lq_ui_move(fixture->canvas, 200, 200);
    lq_ui_key("Escape");
    lq_ui_move(fixture->canvas, 150, 200);
    lq_ui_release(GDK_BUTTON_SECONDARY);
    lq_assert_rotation(get_view(fixture).rotation, view.rotation, 1e-12);
    lq_ui_key("alt+Left");
    g_assert_cmpfloat_with_epsilon(lq_quat_to_euler(get_view(fixture).rotation).y,
                                   lq_quat_to_euler(view.rotation).y + G_PI / 90, 1e-12);
}

static void test_auto_key_flight(Fixture *fixture) {
    lq_posing_set_auto_key(fixture->document->posing, TRUE);
    lq_ui_move(fixture->canvas, 300, 200);
    lq_ui_press(GDK_BUTTON_SECONDARY);
    lq_ui_key("w");
    lq_ui_key("d");
    assert_no_edit(fixture);
    LqVec3 flown = get_view(fixture).translation;
    lq_ui_release(GDK_BUTTON_SECONDARY);
    lq_assert_vec3(get_walk(fixture)->keys.items[0].value.vec3, flown, 0);
    lq_document_undo(fixture->document);
    assert_no_edit(fixture);
}

static void test_free_view(Fixture *fixture) {
    lq_posing_set_auto_key(fixture->document->posing, TRUE);
    lq_selection_set_node(fixture->document->selection, fixture_find_node(fixture, "Child"));
    lq_ui_key("0");
    lq_ui_key("f");
    fixture_wait_idle(fixture);
    LqVec3 child = {3, 0, 0}, before = get_view(fixture).translation;
    LqRect rect = fixture_get_screen(fixture).rect;
    LqPoint middle = {rect.width / 2, rect.height / 2};
    lq_ui_drag(fixture->canvas, 100, 100, 200, 130, GDK_BUTTON_MIDDLE);
    g_assert_cmpfloat(lq_vec3_distance(get_view(fixture).translation, before), >, 1);
    g_assert_cmpfloat(lq_point_distance(fixture_locate(fixture, child), middle), <, 1e-6);
    lq_ui_scroll(1);
    g_assert_cmpfloat_with_epsilon(lq_vec3_distance(get_view(fixture).translation, child),
                                   0.85 * lq_vec3_distance(before, child), 1e-9);
    lq_ui_key_down("shift");
    lq_ui_drag(fixture->canvas, 100, 100, 140, 130, GDK_BUTTON_MIDDLE);
    lq_ui_key_up("shift");
    LqPoint panned = {middle.x + 40, middle.y + 30};
    g_assert_cmpfloat(lq_point_distance(fixture_locate(fixture, child), panned), <, 1e-3);
    lq_ui_key("w");
    assert_no_edit(fixture);
    g_assert_false(lq_posing_has_unkeyed(fixture->document->posing));
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(fixture->viewport), "hero"));
    lq_assert_vec3(get_view(fixture).translation, (LqVec3){0, 0, 10}, 0);
}

static void test_pick(Fixture *fixture) {
    LqDocument *document = fixture->document;
    fixture_click(fixture, (LqVec3){3, 0, 0});
    g_assert_cmpuint(lq_selection_get_node(document->selection), ==,
                     fixture_find_node(fixture, "Child"));
    lq_transport_set_frame_number(document->transport, 72);
    fixture_wait_idle(fixture);
    fixture_click(fixture, (LqVec3){0, 0, 0});
    g_assert_cmpuint(lq_selection_get_node(document->selection), ==, LQ_NONE);
    fixture_click(fixture, (LqVec3){0, 1.5, 0});
    g_assert_cmpstr(lq_selection_get_binding(document->selection), ==, "crate");
    fixture_detach(fixture);
    fixture_click(fixture, (LqVec3){-3, 2, 0});
    g_assert_cmpuint(lq_selection_get_node(document->selection), ==,
                     fixture_find_node(fixture, "Lamp"));
    fixture_click(fixture, (LqVec3){1.5, 0, 7});
    g_assert_cmpstr(lq_selection_get_binding(document->selection), ==, "hero");
}

/* A green card 4 m square at z = 2, in front of the Crate. Its left half is cut out. */
static LqProject load_card(void) {
    static const float vertices[][5] = {
        {-2, -2, 2, 0, 1}, {2, -2, 2, 1, 1}, {-2, 2, 2, 0, 0}, {2, 2, 2, 1, 0}};
    static const guint8 texels[] = {0, 255, 0, 0, 0, 255, 0, 255};
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_autoptr(GBytes) bytes = g_bytes_new_static(texels, sizeof texels);
    g_autoptr(GdkTexture) texture = gdk_memory_texture_new(2, 1, GDK_MEMORY_R8G8B8A8, bytes, 8);
    g_autofree char *png = g_build_filename(folder.path, "card.png", NULL);
    g_assert_true(gdk_texture_save_to_png(texture, png));
    g_autofree char *buffer = g_base64_encode((const guchar *)vertices, sizeof vertices);
    g_autofree char *gltf = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1},"
        " 'mode': 5, 'material': 0}]}], 'extensionsUsed': ['KHR_materials_unlit'],"
        " 'materials': [{'alphaMode': 'MASK', 'extensions': {'KHR_materials_unlit': {}},"
        " 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
        " 'textures': [{'source': 0}], 'images': [{'uri': 'card.png'}], 'accessors': ["
        " {'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3',"
        " 'min': [-2, -2, 2], 'max': [2, 2, 2]}, {'bufferView': 0, 'byteOffset': 12,"
        " 'componentType': 5126, 'count': 4, 'type': 'VEC2'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 80, 'byteStride': 20}],"
        " 'buffers': [{'byteLength': 80, 'uri': 'data:application/octet-stream;base64,%s'}]}",
        buffer);
    g_free(lq_test_folder_write(&folder, "card.gltf", gltf));
    g_autofree char *objects =
        g_strdup_printf("{'id': %s, 'name': 'Crate', 'shape': 'box', 'scale': [4, 1, 1],"
                        " 'material': {'base_color': [1, 0, 0], 'unlit': true}},"
                        " {'id': %s, 'name': 'Card', 'model': 'card.gltf'}",
                        ID(1), ID(2));
    return lq_test_load_inline_in(&folder, objects, "", "");
}

static void assert_picks(Fixture *fixture, LqVec3 position, GdkRGBA color, const char *name) {
    LqSelection *selection = fixture->document->selection;
    lq_selection_set_node(selection, LQ_NONE);
    g_assert_true(fixture_shows_color(fixture, fixture_locate(fixture, position), color));
    fixture_click(fixture, position);
    g_assert_cmpuint(lq_selection_get_node(selection), ==,
                     name ? fixture_find_node(fixture, name) : LQ_NONE);
}

static void test_pick_through_cut_out(Fixture *fixture) {
    g_auto(LqProject) card = load_card();
    lq_document_commit_world(fixture->document, "Add Card",
                             lq_sequence_ref(lq_document_get_accepted(fixture->document)),
                             card.scene);
    assert_picks(fixture, (LqVec3){1, 0, 2}, (GdkRGBA){0, 1, 0, 1}, "Card");
    assert_picks(fixture, (LqVec3){-1, 0, 2}, RED, "Crate");
    assert_picks(fixture, (LqVec3){-1, 1.5, 2}, BLACK, NULL);
}

static void test_move_under_parent(Fixture *fixture) {
    lq_selection_set_node(fixture->document->selection, fixture_find_node(fixture, "Child"));
    pull(fixture, (LqVec3){4.2, 0, 0}, (LqVec3){2.2, 0, 0});
    lq_ui_screenshot(GTK_WIDGET(fixture->viewport), "viewport-move");
    lq_ui_release(GDK_BUTTON_PRIMARY);
    /* The parent's z is the World's x, doubled. */
    lq_assert_vec3(get_transform(fixture).translation, (LqVec3){1, 0, -1}, POINTER_METRES);
    g_assert_true(fixture_says(fixture, "Apply to World"));
    assert_no_edit(fixture);
    g_assert_true(fixture_shows_color(fixture, fixture_locate(fixture, (LqVec3){0.7, -0.35, 0.5}),
                                      (GdkRGBA){0, 0, 1, 1}));
    LqVec3 moved = get_transform(fixture).translation;
    pull(fixture, (LqVec3){1, 1.2, 0}, (LqVec3){1, 2, 0});
    lq_ui_key("Escape");
    lq_ui_release(GDK_BUTTON_PRIMARY);
    lq_assert_vec3(get_transform(fixture).translation, moved, 0);
}

static void test_rotate_and_scale(Fixture *fixture) {
    lq_selection_set_binding(fixture->document->selection, "crate");
    lq_posing_set_auto_key(fixture->document->posing, TRUE);
    LqScreen screen = fixture_get_screen(fixture);
    double size = LQ_GIZMO_SIZE * lq_screen_get_pixel_size(&screen, 10), leg = size * G_SQRT2 / 2;
    lq_ui_key("2");
    lq_ui_key_down("ctrl");
    drag(fixture, (LqVec3){leg, leg, 0}, (LqVec3){-leg, leg, 0});
    lq_assert_rotation(get_transform(fixture).rotation, (LqQuat){0, 0, G_SQRT2 / 2, G_SQRT2 / 2},
                       1e-9);
    lq_ui_key_up("ctrl");
    lq_document_undo(fixture->document);
    assert_no_edit(fixture);
    lq_ui_key("3");
    drag(fixture, (LqVec3){0, size, 0}, (LqVec3){0, 1.5 * size, 0});
    lq_assert_vec3(get_transform(fixture).scale, (LqVec3){1, 1.5, 1}, 0.02);
    g_assert_false(lq_posing_has_unkeyed(fixture->document->posing));
}

static void test_drag_key(Fixture *fixture) {
    fixture_detach(fixture);
    drag(fixture, (LqVec3){2, 0, 6}, (LqVec3){-1, 2, 6});
    lq_assert_vec3(get_walk(fixture)->keys.items[1].value.vec3, (LqVec3){-1, 2, 6}, POINTER_METRES);
    g_assert_cmpuint(lq_selection_get_keys(fixture->document->selection).items[0].tick, ==, 96);
    assert_one_step(fixture, "Move Key");
}

static void count_refusal(LqDocument *document, LqProblems *problems, guint *count) {
    g_assert_nonnull(strstr(lq_problems_get(problems, 0)->message, "locked"));
    ++*count;
}

static void test_locked_key(Fixture *fixture) {
    LqTrack locked = *get_walk(fixture);
    locked.locked = TRUE;
    g_autoptr(LqProblems) problems = lq_problems_new();
    lq_document_commit(
        fixture->document, "Lock",
        lq_sequence_with(lq_document_get_accepted(fixture->document), LQ_PART_TRACK, &locked),
        problems);
    guint refusals = 0;
    gulong handler =
        g_signal_connect(fixture->document, "refused", G_CALLBACK(count_refusal), &refusals);
    fixture_detach(fixture);
    drag(fixture, (LqVec3){2, 0, 6}, (LqVec3){-1, 2, 6});
    g_signal_handler_disconnect(fixture->document, handler);
    g_assert_cmpuint(refusals, ==, 1);
    assert_one_step(fixture, "Lock");
}

static void test_cancel_drag(Fixture *fixture) {
    fixture_detach(fixture);
    pull(fixture, (LqVec3){-4, -3, 0}, (LqVec3){-5, -1, 0});
    lq_assert_vec3(get_path(fixture)->points.items[0], (LqVec3){-5, -1, 0}, POINTER_METRES);
    lq_ui_key("Escape");
    fixture_move_to(fixture, (LqVec3){-6, -1, 0});
    lq_ui_release(GDK_BUTTON_PRIMARY);
    assert_no_edit(fixture);
    /* Another window takes the keyboard. */
    pull(fixture, (LqVec3){-4, -3, 0}, (LqVec3){-5, -1, 0});
    GtkWindow *other = GTK_WINDOW(gtk_window_new());
    lq_ui_present(other);
    assert_no_edit(fixture);
    lq_ui_release(GDK_BUTTON_PRIMARY);
    gtk_window_destroy(other);
    assert_no_edit(fixture);
    /* The grab is lost, as when the tab is hidden. */
    lq_ui_present(fixture->window);
    pull(fixture, (LqVec3){-4, -3, 0}, (LqVec3){-5, -1, 0});
    g_assert_cmpfloat(get_path(fixture)->points.items[0].x, <, -4.5);
    gtk_widget_set_visible(fixture->canvas, FALSE);
    gtk_widget_set_visible(fixture->canvas, TRUE);
    lq_ui_release(GDK_BUTTON_PRIMARY);
    assert_no_edit(fixture);
}

static void test_path_points(Fixture *fixture) {
    fixture_detach(fixture);
    drag(fixture, (LqVec3){0, -3, 0}, (LqVec3){0, -2, 0});
    lq_assert_vec3(get_path(fixture)->points.items[1], (LqVec3){0, -2, 0}, POINTER_METRES);
    assert_one_step(fixture, "Move Path Point");
    fixture_move_to(fixture, (LqVec3){-2, -3, 0});
    lq_ui_double_click();
    lq_assert_vec3(get_path(fixture)->points.items[1], (LqVec3){-2, -3, 0}, POINTER_METRES);
    lq_ui_screenshot(GTK_WIDGET(fixture->viewport), "viewport-points");
    assert_one_step(fixture, "Add Path Point");
    lq_ui_key("Delete");
    lq_assert_vec3(get_path(fixture)->points.items[1], (LqVec3){4, -3, 0}, 0);
    assert_one_step(fixture, "Remove Path Point");
}

static void test_points_by_keyboard(Fixture *fixture) {
    fixture_detach(fixture);
    lq_ui_key("bracketleft");
    lq_ui_key("Insert");
    lq_assert_vec3(get_path(fixture)->points.items[3], (LqVec3){8, -3, 0}, 1e-9);
    LqPoint before = fixture_locate(fixture, get_path(fixture)->points.items[3]);
    lq_ui_key("ctrl+Up");
    LqPoint after = fixture_locate(fixture, get_path(fixture)->points.items[3]);
    g_assert_cmpfloat(lq_point_distance(after, (LqPoint){before.x, before.y - 5}), <, 1e-6);
    fixture_activate(fixture, "remove-point");
    g_assert_cmpuint(get_path(fixture)->points.count, ==, 3);
}

static void explain_refusal(LqDocument *document, LqProblems *problems, char **text) {
    *text = lq_problem_get_summary(lq_problems_get(problems, 0), lq_document_get_plan(document));
}

static void assert_tooltip(Fixture *fixture, LqVec3 position, const char *start) {
    fixture_move_to(fixture, position);
    g_autofree char *text =
        lq_canvas_describe(LQ_CANVAS(fixture->canvas), fixture_locate(fixture, position));
    g_assert_true(g_str_has_prefix(text, start));
}

static void test_labels(Fixture *fixture) {
    LqDocument *document = fixture->document;
    const LqSequence *accepted = lq_document_get_accepted(document);
    LqBinding camera = *(const LqBinding *)lq_sequence_find(accepted, LQ_PART_BINDING, "hero");
    LqPath path = *get_path(fixture);
    camera.notes.name = "Crane";
    path.notes.name = "Garden Walk";
    path.points.count = 2;
    g_autoptr(LqSequence) named = lq_sequence_with(accepted, LQ_PART_BINDING, &camera);
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_assert_true(lq_document_commit(document, "Name", lq_sequence_with(named, LQ_PART_PATH, &path),
                                     problems));
    g_assert_true(fixture_says(fixture, "Crane"));

    fixture_detach(fixture);
    assert_tooltip(fixture, (LqVec3){0, 0, 10}, "Crane");
    assert_tooltip(fixture, (LqVec3){2, 0, 6}, "Key of “Crane” in frame 96");
    assert_tooltip(fixture, (LqVec3){-4, -3, 0}, "Point 1 of “Garden Walk”");

    g_autofree char *refusal = NULL;
    gulong handler = g_signal_connect(document, "refused", G_CALLBACK(explain_refusal), &refusal);
    fixture_click(fixture, (LqVec3){-4, -3, 0});
    lq_ui_key("Delete");
    g_signal_handler_disconnect(document, handler);
    g_assert_cmpstr(refusal, ==, "Path “Garden Walk” needs at least two points");
}

int main(int argc, char **argv) {
    lq_ui_init(&argc, &argv);
    fixture_add_test("/camera/fly", test_fly);
    fixture_add_test("/camera/speed", test_speed);
    fixture_add_test("/camera/look", test_look);
    fixture_add_test("/camera/auto-key", test_auto_key_flight);
    fixture_add_test("/camera/free-view", test_free_view);
    fixture_add_test("/tools/pick", test_pick);
    fixture_add_test("/tools/pick-through-cut-out", test_pick_through_cut_out);
    fixture_add_test("/tools/move-under-parent", test_move_under_parent);
    fixture_add_test("/tools/rotate-and-scale", test_rotate_and_scale);
    fixture_add_test("/tools/drag-key", test_drag_key);
    fixture_add_test("/tools/locked-key", test_locked_key);
    fixture_add_test("/tools/cancel-drag", test_cancel_drag);
    fixture_add_test("/tools/path-points", test_path_points);
    fixture_add_test("/tools/points-by-keyboard", test_points_by_keyboard);
    fixture_add_test("/tools/labels", test_labels);
    return fixture_run_tests();
}
