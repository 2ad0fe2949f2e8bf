/* Keys and the spans between them, against the formulas of docs/curves.md. */
#include "fixture.h"

#define SHIFT "lens.shift_x"

static double get_shift(Fixture *fixture, double tick) {
    return fixture_get(fixture, "cam", SHIFT, tick).number;
}

static LqQuat get_rotation(Fixture *fixture, double tick) {
    return fixture_get_view(fixture, tick).rotation;
}

static LqQuat yaw(double degrees) {
    return lq_quat_from_axis_angle(Y_AXIS, degrees * DEGREES);
}

/* Plays rotations at ticks 0, 24, 48 and so on. */
static void play_rotations(Fixture *fixture, const char *interpolation, const LqQuat *keys,
                           guint count) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(
            text, "%s{'tick': %u, 'value': [%.17g, %.17g, %.17g, %.17g], 'interpolation': '%s'}",
            i ? "," : "", 24 * i, keys[i].x, keys[i].y, keys[i].z, keys[i].w, interpolation);
    fixture_play(fixture, ON_CAMERA("rotation", "%s"), text->str);
}

static void test_few_keys(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.near", ""));
    g_assert_cmpfloat(fixture_get(&fixture, "cam", "lens.near", 5).number, ==, 0.1);
    fixture_play(&fixture, ON_CAMERA(SHIFT, "{'tick': 9, 'value': 3, 'interpolation': 'cubic'}"));
    g_assert_cmpfloat(get_shift(&fixture, 0), ==, 3);
    g_assert_cmpfloat(get_shift(&fixture, 50), ==, 3);
}

static void test_span_shapes(void) {
    const struct {
        const char *name;
        double at_quarter;
    } shapes[] = {{"step", 0},     {"linear", 4},        {"ease-in", 1},
                  {"ease-out", 7}, {"ease-in-out", 2.5}, {"cubic", 2.5}};
    for (guint i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_auto(Fixture) fixture = {0};
        fixture_play(&fixture,
                     ON_CAMERA(SHIFT, "{'tick': 8, 'value': 0, 'interpolation': '%s'},"
                                      "{'tick': 48, 'value': 16}"),
                     shapes[i].name);
        g_assert_cmpfloat(get_shift(&fixture, 0), ==, 0);
        g_assert_cmpfloat(get_shift(&fixture, 18), ==, shapes[i].at_quarter);
        g_assert_cmpfloat(get_shift(&fixture, 48), ==, 16);
        g_assert_cmpfloat(get_shift(&fixture, 95), ==, 16);
    }
}

#define CUBIC(tick, value) "{'interpolation': 'cubic', 'tick': " #tick ", 'value': " #value "}"

static void test_no_halt_at_inner_keys(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA(SHIFT, CUBIC(0, 0) "," CUBIC(24, 1) "," CUBIC(48, 2)));
    double step = 1.0 / 1024;
    assert_near((get_shift(&fixture, 24 + step) - get_shift(&fixture, 24 - step)) / (2 * step) * 24,
                1, 1e-4);
}

static void test_automatic_slope_formula(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA(SHIFT, CUBIC(0, 0) "," CUBIC(24, 1) "," CUBIC(72, 9)));
    LqValue in, out;
    g_assert_true(lq_plan_get_slopes(fixture.project.plan, "t", 1, &in, &out));
    /* Chords of slope 1 over 1 s and 4 over 2 s weigh 5 and 4: 9 / (5/1 + 4/4). */
    assert_near(in.number, 1.5, 1e-15);
    assert_near(out.number, 1.5, 1e-15);
}

static void test_equal_keys_do_not_drift(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA(SHIFT, CUBIC(0, -5) "," CUBIC(10, 0.1) "," CUBIC(
                                                50, 0.1) "," CUBIC(60, 7)));
    for (int tick = 10; tick <= 50; tick++)
        g_assert_cmpfloat(get_shift(&fixture, tick), ==, 0.1);
}

/* Each span is monotone, which the clamp to its keys alone would not give. */
static void test_no_overshoot(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) keys = g_string_new(CUBIC(0, 0));
    guint ticks[200] = {0};
    double values[200] = {0};
    for (guint i = 1; i < G_N_ELEMENTS(ticks); i++) {
        ticks[i] = ticks[i - 1] + (1U << g_rand_int_range(random, 0, 9));
        values[i] = values[i - 1] + (g_rand_int_range(random, 0, 4) ? 1 : -1) *
                                        pow(10, g_rand_double_range(random, -3, 3));
        g_string_append_printf(keys, ", {'interpolation': 'cubic', 'tick': %u, 'value': %.17g}",
                               ticks[i], values[i]);
    }
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA(SHIFT, "%s"), keys->str);
    for (guint i = 1; i < G_N_ELEMENTS(ticks); i++) {
        double before = values[i - 1], rise = values[i] - before;
        for (int part = 1; part <= 16; part++) {
            double value = get_shift(&fixture, lq_lerp(ticks[i - 1], ticks[i], part / 16.0));
            g_assert_cmpfloat((value - before) * rise, >, 0);
            before = value;
        }
        g_assert_cmpfloat(before, ==, values[i]);
    }
}

static void test_given_tangents(void) {
    g_auto(Fixture) fixture = {0};
    /* As glTF has them: slopes a second, and not Bezier handles. */
    fixture_play(&fixture, ON_CAMERA(SHIFT, "{'tick': 0, 'value': 0, 'interpolation': 'cubic',"
                                            " 'tangents': 'broken', 'in': 99, 'out': 3},"
                                            "{'tick': 48, 'value': 1, 'tangents': 'flat'}"));
    g_assert_cmpfloat(get_shift(&fixture, 24), ==, 1.25);
    fixture_play(&fixture,
                 ON_CAMERA(SHIFT, CUBIC(0, 0) ", {'tick': 24, 'value': 0, 'interpolation': 'cubic',"
                                              " 'tangents': 'joined', 'out': 8}," CUBIC(48, 0)));
    g_assert_cmpfloat(get_shift(&fixture, 12), ==, -1);
    g_assert_cmpfloat(get_shift(&fixture, 36), ==, 1);
}

static void test_whole_span_checks(void) {
    const char *dips = "'bindings': [" CART "," CAMERA("cam") "], 'tracks': [" TRACK(
        "t", "%s", "%s",
        "'keys': [{'tick': 0, 'value': %s, 'interpolation': 'cubic', 'tangents': 'joined',"
        " 'out': %s}, {'tick': 24, 'value': %s}]") "]";
    /* 1 + m u (1 - u)^2 is lowest at u = 1/3, and reaches zero there for m = -6.75. */
    const struct {
        const char *binding, *channel, *value, *slope, *refusal;
    } rows[] = {
        {"cart", "scale", "[1, 1, 1]", "[0, -6.74, 0]", NULL},
        {"cart", "scale", "[1, 1, 1]", "[0, -6.76, 0]", "(tick 24): scale must be above 0"},
        {"cart", "scale", "[1, -1, 1]", "[0, 6.74, 0]", NULL},
        {"cart", "scale", "[1, -1, 1]", "[0, 6.76, 0]", "must be below 0"},
        {"cam", "lens.fov_y", "1", "14.4", NULL},
        {"cam", "lens.fov_y", "1", "14.5", "radians, not 3.14815."},
        {"cam", "lens.far", "1", "-6.07", NULL},
        {"cam", "lens.far", "1", "-6.08", "reaches its lens.far"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Fixture) fixture = {0};
        g_autofree char *members = g_strdup_printf(dips, rows[i].binding, rows[i].channel,
                                                   rows[i].value, rows[i].slope, rows[i].value);
        fixture_put(&fixture, "main.json", members);
        g_assert_cmpint(fixture_load(&fixture), ==, rows[i].refusal == NULL);
        if (rows[i].refusal)
            lq_assert_problem(fixture.problems, LQ_PROBLEM_BAD_VALUE, rows[i].refusal);
    }
}

static void test_rotation_goes_the_short_way(void) {
    const char *interpolations[] = {"linear", "cubic", "ease-in-out"};
    for (guint i = 0; i < G_N_ELEMENTS(interpolations) * 4; i++) {
        g_auto(Fixture) fixture = {0};
        LqQuat keys[] = {lq_quat_scale(yaw(170), i & 1 ? -1 : 1),
                         lq_quat_scale(yaw(-170), i & 2 ? -1 : 1)};
        play_rotations(&fixture, interpolations[i / 4], keys, 2);
        lq_assert_rotation(get_rotation(&fixture, 12), yaw(180), 1e-12);
        double travel = 0;
        for (int tick = 0; tick < 24; tick++)
            travel += lq_quat_angle_between(get_rotation(&fixture, tick),
                                            get_rotation(&fixture, tick + 1));
        assert_near(travel, 20 * DEGREES, 1e-9);
    }
}

static void test_rotation_keeps_its_axis(void) {
    g_auto(Fixture) fixture = {0};
    LqVec3 axis = lq_vec3_normalize((LqVec3){1, 1, 1});
    play_rotations(&fixture, "linear",
                   (LqQuat[]){LQ_QUAT_IDENTITY, lq_quat_from_axis_angle(axis, 120 * DEGREES)}, 2);
    lq_assert_rotation(get_rotation(&fixture, 12), lq_quat_from_axis_angle(axis, 60 * DEGREES),
                       1e-12);
    lq_assert_rotation(get_rotation(&fixture, 6), lq_quat_from_axis_angle(axis, 30 * DEGREES),
                       1e-12);
}

static void test_whole_turn_through_keys(void) {
    g_auto(Fixture) fixture = {0};
    play_rotations(&fixture, "cubic", (LqQuat[]){yaw(0), yaw(90), yaw(-180), yaw(-90), yaw(0)}, 5);
    lq_assert_rotation(get_rotation(&fixture, 48), yaw(180), 1e-12);
    lq_assert_rotation(get_rotation(&fixture, 60), yaw(225), 1e-12);
    double step = 1.0 / 1024;
    assert_near(
        lq_quat_angle_between(get_rotation(&fixture, 48 - step), get_rotation(&fixture, 48 + step)),
        2 * step * 90 * DEGREES / 24, 1e-8);
}

static LqVec3 get_spin(Fixture *fixture, double from, double to) {
    LqQuat a = get_rotation(fixture, from), b = lq_quat_align(a, get_rotation(fixture, to));
    return lq_vec3_scale(lq_quat_to_rotation_vector(lq_quat_multiply(b, lq_quat_conjugate(a))),
                         1 / (to - from));
}

static void test_smooth_rotation_has_no_kinks(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    LqQuat keys[60];
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        keys[i] = lq_quat_normalize(
            (LqQuat){g_rand_double_range(random, -1, 1), g_rand_double_range(random, -1, 1),
                     g_rand_double_range(random, -1, 1), g_rand_double_range(random, -1, 1)});
    g_auto(Fixture) fixture = {0};
    play_rotations(&fixture, "cubic", keys, G_N_ELEMENTS(keys));
    for (guint i = 1; i + 1 < G_N_ELEMENTS(keys); i++) {
        double at = 24.0 * i, step = 1.0 / 4096, travel = 0;
        lq_assert_rotation(get_rotation(&fixture, at), keys[i], 1e-12);
        lq_assert_vec3(get_spin(&fixture, at - step, at), get_spin(&fixture, at, at + step), 1e-4);
        for (int tick = 0; tick < 24; tick++)
            travel += lq_vec3_length(get_spin(&fixture, at + tick, at + tick + 1));
        double short_way = lq_quat_angle_between(keys[i], keys[i + 1]);
        g_assert_cmpfloat(travel, <, 1.25 * short_way);
    }
}

static void test_every_property_type(void) {
    g_auto(Fixture) fixture = {0};
#define RAMP(binding, channel, from, to)                                                           \
    TRACK(channel, binding, channel,                                                               \
          "'keys': [{'tick': 0, 'value': " from "}, {'tick': 40, 'value': " to "}]")
    // clang-format off
    fixture_play(&fixture, "'bindings': [" HERO "," LAMP "," CART "], 'tracks': ["
             RAMP("hero", "pose.stance", "'idle'", "'guard'") ","
             RAMP("hero", "body.armed", "false", "true") ","
             RAMP("hero", "mood.glow", "0", "8") ","
             RAMP("hero", "mood.tint", "[0, 0, 0]", "[1, 2, 4]") ","
             RAMP("hero", "body.wind", "[0, 0, 0]", "[-4, 8, 0]") ","
             RAMP("cart", "material.opacity", "1", "0") ","
             RAMP("lamp", "light.intensity", "0", "100") "]");
    // clang-format on
    g_assert_cmpstr(fixture_get(&fixture, "hero", "pose.stance", 39.75).name, ==, "idle");
    g_assert_cmpstr(fixture_get(&fixture, "hero", "pose.stance", 40).name, ==, "guard");
    g_assert_false(fixture_get(&fixture, "hero", "body.armed", 39.75).flag);
    g_assert_true(fixture_get(&fixture, "hero", "body.armed", 40).flag);
    g_assert_cmpfloat(fixture_get(&fixture, "hero", "mood.glow", 10).number, ==, 2);
    lq_assert_vec3(fixture_get(&fixture, "hero", "mood.tint", 10).vec3, (LqVec3){0.25, 0.5, 1}, 0);
    lq_assert_vec3(fixture_get(&fixture, "hero", "body.wind", 10).vec3, (LqVec3){-1, 2, 0}, 0);
    const LqNodeState *nodes = lq_frame_get_nodes(fixture.frame);
    g_assert_cmpfloat(nodes[3].light.intensity, ==, 25);
    g_assert_cmpfloat(nodes[0].factors.opacity, ==, 0.75);
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++) {
        g_assert_cmpint(lq_channels_have(&nodes[0].overridden, channel), ==,
                        channel == LQ_CHANNEL_OPACITY);
        g_assert_false(lq_channels_have(&nodes[1].overridden, channel));
    }
    /* The cart's child keeps its own material. */
}

static void test_muted_track_leaves_the_base(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "'bindings': [" CART "], 'tracks': [" TRACK(
                               "t", "cart", "translation",
                               "'muted': true, 'keys': [{'tick': 0, 'value': [9, 9, 9]}]") "]");
    lq_assert_vec3(fixture_get(&fixture, "cart", "translation", 0).vec3, X_AXIS, 0);
}

static void test_span_alpha_is_reported(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA(SHIFT, CUBIC(0, 0) "," CUBIC(8, 1) "," CUBIC(48, 2)));
    g_autofree char *line = fixture_print(&fixture, 18);
    assert_contains(line, "'tracks': {'t': {'key': 1, 'alpha': 0.25, 'interpolation': 'cubic'}}");
}

void add_curve_tests(void) {
    g_test_add_func("/curves/few-keys", test_few_keys);
    g_test_add_func("/curves/span-shapes", test_span_shapes);
    g_test_add_func("/curves/no-halt", test_no_halt_at_inner_keys);
    g_test_add_func("/curves/automatic-slope", test_automatic_slope_formula);
    g_test_add_func("/curves/no-drift", test_equal_keys_do_not_drift);
    g_test_add_func("/curves/no-overshoot", test_no_overshoot);
    g_test_add_func("/curves/given-tangents", test_given_tangents);
    g_test_add_func("/curves/whole-span-checks", test_whole_span_checks);
    g_test_add_func("/curves/short-way", test_rotation_goes_the_short_way);
    g_test_add_func("/curves/rotation-axis", test_rotation_keeps_its_axis);
    g_test_add_func("/curves/whole-turn", test_whole_turn_through_keys);
    g_test_add_func("/curves/smooth-rotation", test_smooth_rotation_has_no_kinks);
    g_test_add_func("/curves/property-types", test_every_property_type);
    g_test_add_func("/curves/muted", test_muted_track_leaves_the_base);
    g_test_add_func("/curves/span-alpha", test_span_alpha_is_reported);
}
