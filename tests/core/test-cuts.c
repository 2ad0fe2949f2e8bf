/* Which camera is the view: cuts, blends, gameplay blends, and the discontinuity flag. */
#include "fixture.h"

/* At tick t, "a" is at (t, 0, 0) and "b" at (0, t, 0), turned a quarter about y. */
#define MOVE(camera, to)                                                                           \
    TRACK(camera, camera, "translation",                                                           \
          "'keys': [{'tick': 0, 'value': [0, 0, 0]}, {'tick': 256, 'value': " to "}]")
// clang-format off
#define TWO_CAMERAS \
    "'range': [0, 192], 'bindings': [" CAMERA_WITH("a", "'lens.fov_y': 0.5") "," \
    CAMERA_WITH("b", "'lens.fov_y': 1, 'rotation': [0, 0.7071, 0, 0.7071]") "]," \
    "'tracks': [" MOVE("a", "[256, 0, 0]") "," MOVE("b", "[0, 256, 0]") "], "
// clang-format on
#define CUT_AT(tick, more)                                                                         \
    "'cuts': [{'id': 'one', 'camera': 'a', 'start': 0, 'end': " #tick "},"                         \
    "{'id': 'two', 'camera': 'b', 'start': " #tick ", 'end': 192" more "}]"
#define GAMEPLAY(more)                                                                             \
    "'gameplay_blends': [{'id': 'intro', 'gameplay_camera': 'a', 'cinematic_camera': 'b',"         \
    "'blend_in': [8, 32], 'blend_out': [156, 180]" more "}]"

static void test_hard_cut(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, TWO_CAMERAS CUT_AT(48, ""));
    for (guint frame = 0; frame < 96; frame++) {
        LqShot shot = fixture_get_shot(&fixture, frame);
        lq_assert_vec3(shot.view.translation, lq_vec3_scale(frame < 48 ? X_AXIS : Y_AXIS, frame),
                       0);
        g_assert_cmpint(shot.cut_fired, ==, frame == 0 || frame == 48);
        g_assert_cmpint(shot.discontinuities, ==,
                        frame == 0    ? LQ_DISCONTINUITY_SEEK
                        : frame == 48 ? LQ_DISCONTINUITY_CUT
                                      : 0);
    }
}

static void test_cut_between_ntsc_frames(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "'rate': 29.97, " TWO_CAMERAS CUT_AT(48, ""));
    g_assert_cmpstr(fixture_get_shot(&fixture, 59).camera->id, ==, "a");
    g_assert_cmpstr(fixture_get_shot(&fixture, 60).camera->id, ==, "b");
    g_assert_true(fixture_get_shot(&fixture, 60).cut_fired);
    g_assert_false(fixture_get_shot(&fixture, 61).cut_fired);
}

static void test_blend_samples_both_cameras_now(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, TWO_CAMERAS CUT_AT(135, ", 'blend': 12"));
    LqShot start = fixture_get_shot(&fixture, 135), middle = fixture_get_shot(&fixture, 141);
    lq_assert_vec3(start.view.translation, (LqVec3){135, 0, 0}, 0);
    g_assert_true(start.cut_fired);
    g_assert_cmpint(start.discontinuities, ==, LQ_DISCONTINUITY_NONE);
    g_assert_cmpfloat(middle.blend_alpha, ==, 0.5);
    g_assert_cmpstr(middle.blend_from->id, ==, "a");
    lq_assert_vec3(middle.view.translation, (LqVec3){70.5, 70.5, 0}, 0);
    lq_assert_rotation(middle.view.rotation, lq_quat_from_axis_angle(Y_AXIS, G_PI / 4), 1e-12);
    g_assert_cmpfloat(middle.view.lens.fov_y, ==, 0.75);
    lq_assert_vec3(fixture_get_shot(&fixture, 147).view.translation, (LqVec3){0, 147, 0}, 0);
    g_assert_null(fixture_get_shot(&fixture, 147).blend_from);
}

static void test_blend_curves(void) {
    const char *curves[] = {"linear", "ease-in", "ease-out", "ease-in-out"};
    const double sixteenths[] = {4, 1, 7, 2.5};
    for (guint i = 0; i < G_N_ELEMENTS(curves); i++) {
        g_auto(Fixture) fixture = {0};
        fixture_play(&fixture, TWO_CAMERAS CUT_AT(135, ", 'blend': 12, 'curve': '%s'"), curves[i]);
        g_assert_cmpfloat(fixture_get_shot(&fixture, 138).blend_alpha, ==, sixteenths[i] / 16);
        fixture_play(&fixture, TWO_CAMERAS GAMEPLAY(", 'curve': '%s'"), curves[i]);
        g_assert_cmpfloat(fixture_get_shot(&fixture, 14).gameplay_alpha, ==, sixteenths[i] / 16);
        g_assert_cmpfloat(fixture_get_shot(&fixture, 162).gameplay_alpha, ==,
                          1 - sixteenths[i] / 16);
    }
}

static void test_projection_step_is_a_discontinuity(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.projection", "{'tick': 0, 'value': 'perspective'},"
                                                        "{'tick': 10, 'value': 'orthographic'}"));
    g_assert_cmpint(fixture_get_shot(&fixture, 9).discontinuities, ==, LQ_DISCONTINUITY_NONE);
    g_assert_cmpint(fixture_get_shot(&fixture, 11).discontinuities, ==, LQ_DISCONTINUITY_NONE);
    g_autofree char *line = fixture_print(&fixture, 10);
    assert_contains(line, "'discontinuity': true, 'discontinuity_causes': ['projection']");
}

static void test_gameplay_blend_takes_the_live_camera(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, TWO_CAMERAS GAMEPLAY(""));
    lq_assert_vec3(fixture_get_view(&fixture, 4).translation, (LqVec3){4, 0, 0}, 0);
    lq_assert_vec3(fixture_get_view(&fixture, 20).translation, (LqVec3){10, 10, 0}, 0);
    LqView live = {{0, 0, 100}, LQ_QUAT_IDENTITY, lq_default_lens};
    lq_frame_set_gameplay_camera(fixture.frame, &live);
    lq_assert_vec3(fixture_get_view(&fixture, 20).translation, (LqVec3){0, 10, 50}, 0);
    lq_assert_vec3(fixture_get_view(&fixture, 100).translation, (LqVec3){0, 100, 0}, 0);
    lq_assert_vec3(fixture_get_view(&fixture, 180).translation, live.translation, 0);
    for (guint frame = 1; frame < 192; frame++)
        g_assert_cmpint(fixture_get_shot(&fixture, frame).discontinuities, ==,
                        LQ_DISCONTINUITY_NONE);
}

static void test_gameplay_blend_goes_to_the_cuts(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, TWO_CAMERAS GAMEPLAY("") "," CUT_AT(48, ""));
    lq_assert_vec3(fixture_get_view(&fixture, 40).translation, (LqVec3){40, 0, 0}, 0);
    lq_assert_vec3(fixture_get_view(&fixture, 168).translation, (LqVec3){84, 84, 0}, 0);
    /* The blend ends on the gameplay camera, and the cuts take over at once. */
    lq_assert_vec3(fixture_get_view(&fixture, 180).translation, (LqVec3){0, 180, 0}, 0);
    g_assert_cmpint(fixture_get_shot(&fixture, 180).discontinuities, ==, LQ_DISCONTINUITY_CUT);
}

static void test_control_states(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture,
                 TWO_CAMERAS GAMEPLAY(
                     ", 'maintain_control_state': true, 'control_states': ["
                     "{'id': 'out', 'start': 32, 'end': 180, 'paused': true},"
                     "{'id': 'in', 'start': 8, 'end': 32, 'player': true, 'movement': true}]"));
    g_assert_null(fixture_get_shot(&fixture, 7).control);
    g_assert_cmpstr(fixture_get_shot(&fixture, 31).control->id, ==, "in");
    g_autofree char *line = fixture_print(&fixture, 32);
    assert_contains(line, "'control': {'id': 'out', 'player': false, 'camera': false, "
                          "'movement': false, 'paused': true}");
}

static gboolean covers(Fixture *fixture, LqFrameRange frames) {
    LqClock clock = lq_sequence_get_clock(fixture->project.sequence);
    return lq_plan_check_frames(fixture->project.plan, &clock, frames, fixture->problems);
}

static void test_only_frames_asked_for_need_a_view(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture,
                 TWO_CAMERAS "'cuts': [{'id': 'one', 'camera': 'a', 'start': 0, 'end': 41},"
                             "{'id': 'two', 'camera': 'b', 'start': 50, 'end': 192}]");
    g_assert_true(covers(&fixture, (LqFrameRange){0, 41, 1}));
    g_assert_true(covers(&fixture, (LqFrameRange){0, 192, 10}));
    g_assert_false(covers(&fixture, (LqFrameRange){0, 192, 7}));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_NO_VIEW, "42");
    fixture_seek(&fixture, 45);
    g_assert_null(lq_frame_get_shot(fixture.frame));
}

static void test_no_one_camera_is_no_view(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, TWO_CAMERAS "'cuts': []");
    g_assert_false(covers(&fixture, (LqFrameRange){0, 1, 1}));
    fixture_play(&fixture, "'bindings': [" CART "]");
    g_assert_false(covers(&fixture, (LqFrameRange){0, 1, 1}));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_NO_VIEW, "camera");
}

static void test_fades(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, TWO_CAMERAS CUT_AT(48, ", 'fade_in': 8, 'fade_out': 32"));
    for (int frame = 0; frame < 192; frame++) {
        LqShot shot = fixture_get_shot(&fixture, frame);
        double fade = frame < 48 ? 1 : fmin(1, fmin((frame - 48) / 8.0, (192 - frame) / 32.0));
        g_assert_cmpfloat(shot.fade, ==, fade);
        g_assert_cmpfloat(shot.dissolve_alpha, ==, 1);
    }
}

/* The second shot jumps to tick 100 of the scene, while the first runs on from tick 48. */
static void test_dissolve(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(
        &fixture,
        TWO_CAMERAS CUT_AT(
            48, ", 'source_start': 100, 'blend': 16, 'curve': 'linear', 'transition': 'dissolve'"));
    g_assert_null(fixture_get_shot(&fixture, 47).dissolve_from);
    g_assert_null(fixture_get_shot(&fixture, 64).dissolve_from);
    for (guint frame = 48; frame < 64; frame++) {
        LqShot shot = fixture_get_shot(&fixture, frame);
        g_assert_cmpstr(shot.dissolve_from, ==, "a");
        g_assert_cmpfloat(shot.dissolve_alpha, ==, (frame - 48) / 16.0);
        lq_assert_vec3(shot.view.translation, (LqVec3){0, frame + 52, 0}, 0);
        g_autoptr(LqFrame) outgoing = lq_frame_new(fixture.project.plan);
        lq_frame_follow_dissolve(outgoing, fixture.frame);
        g_assert_true(lq_frame_sample(outgoing, lq_time_from_tick(frame)));
        lq_assert_vec3(lq_frame_get_shot(outgoing)->view.translation, (LqVec3){frame, 0, 0}, 0);
    }
}

void add_cut_tests(void) {
    g_test_add_func("/cuts/fades", test_fades);
    g_test_add_func("/cuts/dissolve", test_dissolve);
    g_test_add_func("/cuts/hard", test_hard_cut);
    g_test_add_func("/cuts/between-frames", test_cut_between_ntsc_frames);
    g_test_add_func("/cuts/blend", test_blend_samples_both_cameras_now);
    g_test_add_func("/cuts/blend-curves", test_blend_curves);
    g_test_add_func("/cuts/projection-step", test_projection_step_is_a_discontinuity);
    g_test_add_func("/cuts/live-camera", test_gameplay_blend_takes_the_live_camera);
    g_test_add_func("/cuts/gameplay-over-cuts", test_gameplay_blend_goes_to_the_cuts);
    g_test_add_func("/cuts/control-states", test_control_states);
    g_test_add_func("/cuts/coverage", test_only_frames_asked_for_need_a_view);
    g_test_add_func("/cuts/no-view", test_no_one_camera_is_no_view);
}
