/* Lenses, projection, and aiming. */
#include "fixture.h"

#define AIM(binding, members) TRACK("aim-" binding, binding, "rotation", "'aim': {" members "}")

static void test_focal_length_is_a_view_of_the_angle(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "'bindings': [" CAMERA_WITH("cam", "'lens.focal_length': 50") "]");
    LqLens lens = fixture_get_view(&fixture, 0).lens;
    assert_near(lens.fov_y, 0.399596, 1e-6);
    assert_near(lq_fov_convert(lens.fov_y, 16.0 / 9) / DEGREES, 39.5978, 1e-4);

    fixture_play(&fixture,
                 "'bindings': [" CAMERA_WITH(
                     "cam", "'lens.sensor': 'full-frame', 'lens.fov_y': 1.5707963267948966") "]");
    assert_near(fixture_get(&fixture, "cam", "lens.focal_length", 0).number, 12, 1e-12);
}

static void test_zoom_is_linear_in_millimetres(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.focal_length",
                                     "{'tick': 0, 'value': 20}, {'tick': 96, 'value': 80}"));
    assert_near(fixture_get_view(&fixture, 48).lens.fov_y, 2 * atan(20.25 / 100), 1e-15);
}

static void test_focus_channels(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.focus_distance",
                                     "{'tick': 0, 'value': 2}, {'tick': 96, 'value': 4}"));
    g_assert_cmpfloat(fixture_get_view(&fixture, 48).lens.focus_distance, ==, 3);
    fixture_play(&fixture,
                 ON_CAMERA("lens.f_stop", "{'tick': 0, 'value': 2}, {'tick': 96, 'value': 8}"));
    g_assert_cmpfloat(fixture_get_view(&fixture, 48).lens.f_stop, ==, 5);
}

/* Generic in the table, so that a new row is tested too. */
static void test_every_lens_channel_blends_and_compares(void) {
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++) {
        const LqProperty *row = &lq_channels[channel];
        if (row->group != LQ_GROUP_LENS || row->type != LQ_TYPE_FLOAT ||
            channel == LQ_CHANNEL_FOCAL_LENGTH)
            continue;
        LqLens other = lq_default_lens;
        lq_channel_set(channel, &other,
                       &(LqValue){LQ_SHAPE_NUMBER, .number = row->value.number + 2});
        LqLens mixed = lq_lens_mix(&lq_default_lens, &other, 0.25);
        assert_near(lq_channel_get(channel, &mixed).number, row->value.number + 0.5, 1e-12);
        g_assert_false(lq_lens_equal(&mixed, &lq_default_lens));
    }
    g_assert_true(lq_channel_paths_overlap("lens.fov_y", "lens.focal_length"));
    g_assert_false(lq_channel_paths_overlap("lens.projection", "material.base_color"));
    g_assert_true(lq_channel_is_relevant(LQ_CHANNEL_NEAR, &lq_default_lens));
    g_assert_true(lq_channel_is_relevant(LQ_CHANNEL_FOV_Y, &lq_default_lens));
    g_assert_false(lq_channel_is_relevant(LQ_CHANNEL_ORTHO_HEIGHT, &lq_default_lens));
    g_assert_false(lq_channel_is_relevant(LQ_CHANNEL_F_STOP, &lq_default_lens));
}

static void test_angles_and_intrinsics(void) {
    LqLens lens = lq_default_lens;
    lens.fov_y = G_PI / 3;
    assert_near(lq_fov_convert(lens.fov_y, 16.0 / 9) / DEGREES, 91.4928, 1e-4);
    assert_near(lq_lens_get_intrinsics(&lens, 1920, 1080).focal, 935.3074, 1e-4);
    assert_near(lq_lens_get_intrinsics(&lens, 500, 1080).focal, 935.3074, 1e-4);
}

static void test_shift_moves_the_picture(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture,
                 "'bindings': [" CAMERA_WITH("cam", "'lens.shift_x': 0.25, 'lens.shift_y': -0.125,"
                                                    "'lens.fov_y': 1.5707963267948966") "]");
    LqView view = fixture_get_view(&fixture, 0);
    LqVec3 point = {1, 1, -2}, pixel = {320 + 120 + 120, 240 - 60 - 120, 2};
    LqCamera camera = lq_camera_make(&view, 640, 480);
    lq_assert_vec3(lq_camera_project(&camera, point), pixel, 1e-12);
    lq_assert_vec3(lq_camera_unproject(&camera, pixel), point, 1e-12);
}

static void test_aim_follows_a_child_in_motion(void) {
    g_auto(Fixture) fixture = {0};
    // clang-format off
    fixture_play(&fixture, "'bindings': [" CAMERA_WITH("cam", "'translation': [3, 4, 10]") "," CART "," CRATE "],"
             "'tracks': [" AIM("cam", "'target': 'crate', 'offset': [0, 0, 2]") ","
             TRACK("go", "cart", "translation", "'keys': [{'tick': 0, 'value': [0, 0, 0]},"
                                                         "{'tick': 96, 'value': [96, 0, 0]}]") ","
             TRACK("turn", "cart", "rotation", "'keys': [{'tick': 0, 'value': [0, 1, 0, 0]}]") "]");
    // clang-format on
    for (int tick = 0; tick < 96; tick++) {
        LqView view = fixture_get_view(&fixture, tick);
        LqVec3 point = {tick, 1, -2};
        LqCamera camera = lq_camera_make(&view, 640, 480);
        lq_assert_vec3(lq_camera_project(&camera, point),
                       (LqVec3){320, 240, lq_vec3_distance(point, view.translation)}, 1e-9);
        assert_near(lq_quat_rotate(view.rotation, X_AXIS).y, 0, 1e-12);
    }
}

static void test_aim_rolls(void) {
    g_auto(Fixture) fixture = {0};
    // clang-format off
    fixture_play(&fixture, "'bindings': [" CAMERA_WITH("cam", "'translation': [0, 0, 5]") "," HERO "], 'tracks': ["
             AIM("cam", "'target': 'hero', 'roll_keys': [{'tick': 0, 'value': 0}, {'tick': 96, 'value': 1}]") "]");
    // clang-format on
    lq_assert_rotation(fixture_get_view(&fixture, 48).rotation,
                       lq_quat_from_axis_angle(Z_AXIS, 0.5), 1e-12);
}

static void test_aim_under_a_turned_parent(void) {
    g_auto(Fixture) fixture = {0};
    // clang-format off
    fixture_play(&fixture, "'bindings': [" CART "," CRATE "," HERO "], 'tracks': ["
             AIM("crate", "'target': 'hero'") "," AIM("hero", "'target': 'crate'") ","
             TRACK("turn", "cart", "rotation", "'keys': [{'tick': 0, 'value': [0, 1, 0, 0]}]") "]");
    // clang-format on
    fixture_seek(&fixture, 0);
    const LqNodeState *nodes = lq_frame_get_nodes(fixture.frame);
    /* Each has its back, +Z, away from the other. */
    lq_assert_vec3(lq_mat4_get_column(&nodes[1].world, 2), (LqVec3){M_SQRT1_2, M_SQRT1_2, 0},
                   1e-12);
    lq_assert_vec3(lq_mat4_get_column(&nodes[2].world, 2), (LqVec3){-M_SQRT1_2, -M_SQRT1_2, 0},
                   1e-12);
}

static void test_aim_straight_down(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(
        &fixture,
        "'bindings': [" CAMERA_WITH(
            "cam", "'translation': [0, 5, 0]") "," HERO
                                               "], 'tracks': [" AIM("cam", "'target': 'hero'") "]");
    lq_assert_rotation(fixture_get_view(&fixture, 0).rotation,
                       lq_quat_from_axis_angle(X_AXIS, -G_PI / 2), 1e-12);
}

static void test_millimetres_far_from_the_origin(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("translation", "{'tick': 0, 'value': [1e7, 0, 0]},"
                                                    "{'tick': 96, 'value': [10000000.096, 0, 0]}"));
    for (int tick = 0; tick < 96; tick++)
        assert_near(fixture_get_view(&fixture, tick).translation.x - 1e7, tick / 1000.0, 1e-8);
}

void add_camera_tests(void) {
    g_test_add_func("/cameras/every-lens-channel", test_every_lens_channel_blends_and_compares);
    g_test_add_func("/cameras/focal-length", test_focal_length_is_a_view_of_the_angle);
    g_test_add_func("/cameras/zoom", test_zoom_is_linear_in_millimetres);
    g_test_add_func("/cameras/focus", test_focus_channels);
    g_test_add_func("/cameras/angles", test_angles_and_intrinsics);
    g_test_add_func("/cameras/shift", test_shift_moves_the_picture);
    g_test_add_func("/cameras/aim-follows", test_aim_follows_a_child_in_motion);
    g_test_add_func("/cameras/aim-rolls", test_aim_rolls);
    g_test_add_func("/cameras/aim-under-a-parent", test_aim_under_a_turned_parent);
    g_test_add_func("/cameras/aim-straight-down", test_aim_straight_down);
    g_test_add_func("/cameras/far-from-the-origin", test_millimetres_far_from_the_origin);
}
