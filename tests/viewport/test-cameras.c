/* Directing cameras with real events: which one is flown, and what it focuses on or follows. */
#include "edit/commands.h"
#include "edit/shots.h"
#include "keying.h"
#include "subject.h"
#include "viewport-fixture.h"

static LqView get_view(Fixture *fixture) {
    return lq_viewport_get_view(fixture->viewport);
}

static const LqSequence *get_sequence(Fixture *fixture) {
    return lq_document_get_sequence(fixture->document);
}

static void seek(Fixture *fixture, guint64 frame) {
    lq_transport_set_frame_number(fixture->document->transport, frame);
    fixture_wait_idle(fixture);
}

static void commit(Fixture *fixture, LqSequence *revision, LqProblems *problems) {
    g_assert_true(lq_document_commit(fixture->document, "Edit", revision, problems));
}

static LqView fly_up(Fixture *fixture) {
    double start = get_view(fixture).translation.y;
    lq_ui_move(fixture->canvas, 300, 200);
    lq_ui_press(GDK_BUTTON_SECONDARY);
    lq_ui_key_down("e");
    LQ_UI_WAIT_FOR(get_view(fixture).translation.y > start + 0.05);
    lq_ui_key_up("e");
    lq_ui_release(GDK_BUTTON_SECONDARY);
    return get_view(fixture);
}

static void click_target(Fixture *fixture, const char *action, LqVec3 position) {
    fixture_activate(fixture, action);
    g_assert_true(fixture_says(fixture, "Click"));
    fixture_click(fixture, position);
    LQ_UI_WAIT_FOR(!fixture_says(fixture, "Click"));
    fixture_wait_idle(fixture);
}

/* The Crate's front is at z = 0.5. The camera goes from z = 10 to 6. */
static void test_focus(Fixture *fixture) {
    click_target(fixture, "pick::focus", (LqVec3){0.3, 0.3, 0.5});
    g_assert_cmpfloat_with_epsilon(get_view(fixture).lens.focus_distance, 9.5, 1e-5);
    g_assert_true(get_view(fixture).lens.depth_of_field);
    seek(fixture, 48);
    g_assert_cmpfloat_with_epsilon(get_view(fixture).lens.focus_distance, 9.5, 1e-5);
    click_target(fixture, "pick::keep-focus", (LqVec3){0, 1, 0.5});
    seek(fixture, 72);
    g_assert_cmpfloat_with_epsilon(get_view(fixture).lens.focus_distance, 6.5, 1e-5);
}

static void test_attach(Fixture *fixture) {
    seek(fixture, 48);
    click_target(fixture, "pick::parent", (LqVec3){0, 1, 0.5});
    lq_assert_vec3(get_view(fixture).translation, (LqVec3){1, 0, 8}, 1e-12);
    seek(fixture, 72);
    lq_assert_vec3(get_view(fixture).translation, (LqVec3){1.5, 0.5, 7}, 1e-12);
    LqView flown = fly_up(fixture);
    g_assert_true(lq_keying_set_key(fixture->document));
    lq_assert_vec3(get_view(fixture).translation, flown.translation, 1e-12);
    g_autoptr(LqProblems) problems = lq_problems_new();
    commit(fixture,
           lq_subject_remove_part(get_sequence(fixture), fixture->document, LQ_PART_BINDING,
                                  "crate", problems),
           problems);
    lq_assert_vec3(get_view(fixture).translation, flown.translation, 1e-12);
}

static void test_fly_the_selected_camera(Fixture *fixture) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqView side = {{5, 0, 5}, LQ_QUAT_IDENTITY, lq_default_lens};
    commit(fixture,
           lq_edit_add_camera(get_sequence(fixture),
                              lq_document_get_scene(fixture->document)->world, "side", &side,
                              lq_time_from_tick(48), problems),
           problems);
    lq_selection_set_binding(fixture->document->selection, "side");
    lq_assert_vec3(get_view(fixture).translation, side.translation, 0);
    LqView flown = fly_up(fixture);
    g_assert_true(lq_keying_set_key(fixture->document));
    lq_assert_vec3(lq_sequence_find_track_for(get_sequence(fixture), "side", "translation")
                       ->keys.items->value.vec3,
                   flown.translation, 1e-12);
    g_assert_cmpuint(
        lq_sequence_find_track_for(get_sequence(fixture), "hero", "translation")->keys.count, ==,
        2);
}

/* The shot plays the scene's second half first, at half speed. */
static void test_key_is_what_is_on_screen(Fixture *fixture) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    commit(fixture,
           lq_edit_ensure_cuts(get_sequence(fixture),
                               lq_document_get_scene(fixture->document)->world, problems),
           problems);
    const char *cut = g_intern_string(get_sequence(fixture)->cuts.items[0]->id);
    commit(fixture, lq_edit_extend_shot(get_sequence(fixture), cut, LQ_EDGE_START, -48, problems),
           problems);
    commit(fixture, lq_edit_speed_up_shot(get_sequence(fixture), cut, (LqRatio){1, 2}, problems),
           problems);
    seek(fixture, 7);
    LqView flown = fly_up(fixture);
    g_assert_true(lq_keying_set_key(fixture->document));
    lq_assert_vec3(get_view(fixture).translation, flown.translation, 0);
    LqTick tick = lq_sequence_find_track_for(get_sequence(fixture), "hero", "translation")
                      ->keys.items[1]
                      .tick;
    g_assert_cmpfloat((double)tick * 24 / (double)get_sequence(fixture)->ticks_per_second, ==,
                      51.5);
}

static void test_flying_moves_the_rail(Fixture *fixture) {
    g_assert_true(lq_subject_add_rail(fixture->document, (LqRange){24, 72}));
    seek(fixture, 48);
    LqView flown = fly_up(fixture);
    g_assert_true(lq_keying_set_key(fixture->document));
    lq_assert_vec3(get_view(fixture).translation, flown.translation, 1e-9);
    LqVec3 last = {0, 0, 10};
    for (guint64 frame = 0; frame < 96; frame++) {
        lq_transport_set_frame_number(fixture->document->transport, frame);
        g_assert_cmpfloat(lq_vec3_distance(get_view(fixture).translation, last), <,
                          0.06 + flown.translation.y / 12);
        last = get_view(fixture).translation;
    }
}

static void test_pose_can_be_had_back(Fixture *fixture) {
    seek(fixture, 10);
    LqView flown = fly_up(fixture);
    seek(fixture, 60);
    g_assert_cmpfloat(get_view(fixture).translation.y, ==, 0);
    lq_ui_flush();
    lq_ui_screenshot(GTK_WIDGET(fixture->window), "dropped-pose");
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(fixture->viewport), "Bring It Back"));
    g_assert_cmpuint(lq_transport_get_frame_number(fixture->document->transport), ==, 10);
    lq_assert_vec3(get_view(fixture).translation, flown.translation, 0);
}

/* The path lies under the camera, which is attached to the rising Crate. */
static void test_rail_under_a_moving_parent(Fixture *fixture) {
    g_assert_true(lq_subject_attach(fixture->document, &(LqTarget){"crate", LQ_NONE}));
    g_assert_true(lq_subject_add_rail(fixture->document, (LqRange){0, 96}));
    const LqPath *path = get_sequence(fixture)->paths.items[1];
    fixture_detach(fixture);
    seek(fixture, 72);
    const LqControlPoint *start =
        lq_motion_paths_get_point(lq_canvas_get_motion_paths(LQ_CANVAS(fixture->canvas)),
                                  (LqControlPointId){FALSE, path->id, 0});
    lq_assert_vec3(start->position, (LqVec3){0, 1.5, 10}, 1e-12);
}

int main(int argc, char **argv) {
    lq_ui_init(&argc, &argv);
    fixture_add_test("/cameras/focus", test_focus);
    fixture_add_test("/cameras/attach", test_attach);
    fixture_add_test("/cameras/fly-the-selected", test_fly_the_selected_camera);
    fixture_add_test("/cameras/key-is-on-screen", test_key_is_what_is_on_screen);
    fixture_add_test("/cameras/flying-moves-the-rail", test_flying_moves_the_rail);
    fixture_add_test("/cameras/pose-can-be-had-back", test_pose_can_be_had_back);
    fixture_add_test("/cameras/rail-under-a-moving-parent", test_rail_under_a_moving_parent);
    return fixture_run_tests();
}
