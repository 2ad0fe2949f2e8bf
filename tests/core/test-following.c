/* Bindings that follow others: a parent, a lag, an aim and a focus. */
#include "edit/attach.h"
#include "fixture.h"

#define MOVES(binding, keys) TRACK("moves", binding, "translation", "'keys': [" keys "]")
/* The cart goes along x at a quarter of a metre a tick. */
#define STEADY MOVES("cart", "{'tick': 0, 'value': [0, 0, 0]}, {'tick': 96, 'value': [24, 0, 0]}")
#define FOLLOWER(members) "{'id': 'cam', 'kind': 'camera', 'parent': 'cart', " members "}"
#define QUARTER_TURN "[0, 0.7071067811865476, 0, 0.7071067811865476]"
#define CART_WITH(base)                                                                            \
    "{'id': 'cart', 'kind': 'object', 'object': '" UUID(1) "', 'base': {" base "}}"
#define TURNED_CART CART_WITH("'rotation': " QUARTER_TURN ", 'scale': [3, 3, 3]")

static void test_parent_is_rigid(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "'bindings': [" TURNED_CART ", " FOLLOWER(
                               "'base': {'translation': [0, 1, 2]}") "], 'tracks': [" STEADY "]");
    LqView view = fixture_get_view(&fixture, 40);
    lq_assert_vec3(view.translation, (LqVec3){12, 1, 0}, 1e-12);
    lq_assert_vec3(lq_quat_rotate(view.rotation, Z_AXIS), X_AXIS, 1e-12);
}

static void test_lag_of_a_steady_parent(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture,
                 "'bindings': [" CART ", " FOLLOWER("'lag': 10") "], 'tracks': [" STEADY "]");
    lq_assert_vec3(fixture_get_view(&fixture, 0).translation, (LqVec3){0}, 0);
    for (int quarter = 80; quarter < 384; quarter += 7)
        lq_assert_vec3(fixture_get_view(&fixture, quarter / 4.0).translation,
                       (LqVec3){(quarter / 4.0 - 10) / 4, 0, 0}, 1e-12);
}

/* The weights peak at 2/3 over a quarter of the two lags, which bounds the speed after a jump. */
static void test_lag_smooths_a_jump(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "'bindings': [" CART ", " FOLLOWER("'lag': 16") "], 'tracks': [" MOVES(
                               "cart", "{'tick': 0, 'value': [0, 0, 0], 'interpolation': 'step'}, "
                                       "{'tick': 20, 'value': [1, 0, 0]}") "]");
    double last = 0;
    for (int tick = 0; tick <= 52; tick++) {
        double x = fixture_get_view(&fixture, tick).translation.x;
        g_assert_cmpfloat(x - last, >=, -1e-12);
        g_assert_cmpfloat(x - last, <=, (tick <= 20 ? 0 : 2.0 / 3 / 8) + 1e-12);
        last = x;
    }
    assert_near(last, 1, 1e-12);
}

static void test_parent_cycle(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "main.json",
                "'bindings': [" CRATE
                ", " CAMERA("cam") ", {'id': 'cart', 'kind': 'object', 'object': '" UUID(
                    1) "', 'parent': 'crate'}]");
    g_assert_false(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_CYCLE, "cart");
}

#define AIM(channel, members) TRACK("aim", "cam", channel, "'aim': {'target': 'cart', " members "}")

/* The cart is three times its size, and at (1, 0, 0). */
static void test_aim_offset(void) {
    static const struct {
        const char *units;
        double height;
    } cases[] = {{"metres", 2}, {"target", 6}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Fixture) fixture = {0};
        fixture_play(&fixture,
                     "'bindings': [" TURNED_CART
                     ", " CAMERA_WITH("cam", "'translation': [1, 0, 8]") "], 'tracks': [" AIM(
                         "rotation", "'offset': [0, 2, 0], 'offset_units': '%s'") "]",
                     cases[i].units);
        lq_assert_vec3(lq_quat_rotate(fixture_get_view(&fixture, 0).rotation, Z_AXIS),
                       lq_vec3_normalize((LqVec3){0, -cases[i].height, 8}), 1e-12);
    }
}

/* The plane of focus passes through the target, however far to the side that is. */
static void test_focus(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(
        &fixture,
        "'bindings': [" CART ", " CAMERA_WITH(
            "cam",
            "'translation': [30, 4, 5], 'rotation': " QUARTER_TURN) "], 'tracks': [" STEADY
                                                                    ", " AIM(
                                                                        "lens.focus_distance",
                                                                        "'offset': [0, 0, 0]") "]");
    for (int tick = 0; tick < 96; tick += 19)
        assert_near(fixture_get_view(&fixture, tick).lens.focus_distance, 30 - tick / 4.0, 1e-12);
}

static void test_heading(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture,
                 "'bindings': [" CART ", " CAMERA(
                     "cam") "], 'paths': [{'id': 'p', 'points': [[0, 0, 0], [9, 0, 0]]}], 'rails': "
                            "[{'id': 'r', 'path': 'p', 'start': 0, 'end': 96, 'heading': %.17g}], "
                            "'tracks': [" TRACK("t", "cart", "rotation", "'rails': ['r']") "]",
                 G_PI);
    LqQuat rotation = fixture_get(&fixture, "cart", "rotation", 30).quat;
    lq_assert_vec3(lq_quat_rotate(rotation, Z_AXIS), X_AXIS, 1e-12);
    lq_assert_vec3(lq_quat_rotate(rotation, Y_AXIS), Y_AXIS, 1e-12);
}

static void test_attach_keeps_the_pose(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "'bindings': [" TURNED_CART ", " CAMERA_WITH(
                               "cam", "'translation': [1, 2, 3]") "], 'tracks': [" STEADY "]");
    fixture_seek(&fixture, 40);
    g_autoptr(LqSequence) attached =
        lq_edit_attach(fixture.frame, "cam", "cart", NULL, fixture.problems);
    g_autoptr(LqPlan) plan =
        lq_plan_prepare(fixture.project.scene->world, attached, NULL, fixture.problems);
    lq_assert_no_problems(fixture.problems);
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    for (LqTick tick = 40; tick < 60; tick += 8) {
        g_assert_true(lq_frame_sample(frame, lq_time_from_tick(tick)));
        const LqView *view = &lq_frame_get_shot(frame)->view;
        lq_assert_vec3(view->translation, (LqVec3){1 + (double)(tick - 40) / 4, 2, 3}, 1e-12);
        lq_assert_vec3(lq_quat_rotate(view->rotation, Z_AXIS), Z_AXIS, 1e-12);
    }
}

void add_following_tests(void) {
    g_test_add_func("/following/parent-is-rigid", test_parent_is_rigid);
    g_test_add_func("/following/lag-of-a-steady-parent", test_lag_of_a_steady_parent);
    g_test_add_func("/following/lag-smooths-a-jump", test_lag_smooths_a_jump);
    g_test_add_func("/following/parent-cycle", test_parent_cycle);
    g_test_add_func("/following/aim-offset", test_aim_offset);
    g_test_add_func("/following/focus", test_focus);
    g_test_add_func("/following/heading", test_heading);
    g_test_add_func("/following/attach-keeps-the-pose", test_attach_keeps_the_pose);
}
