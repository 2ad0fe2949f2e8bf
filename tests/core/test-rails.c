/* Paths, travel by distance, and the frames of a rail. */
#include "fixture.h"

#define PATH_AND_RAIL(path, rail)                                                                  \
    "'bindings': [" CAMERA("cam") "], 'paths': [{'id': 'p', " path "}],"                           \
                                  "'rails': [{'id': 'r', 'path': 'p', " rail "}], "
#define FOLLOW(channel) TRACK(channel, "cam", channel, "'rails': ['r']")
#define WHOLE "'start': 0, 'end': 96"
#define TRAVEL(path, rail) PATH_AND_RAIL(path, WHOLE rail) "'tracks': [" FOLLOW("translation") "]"
#define RIDE(path, rail)                                                                           \
    PATH_AND_RAIL(path, WHOLE rail) "'tracks': [" FOLLOW("translation") "," FOLLOW("rotation") "]"
#define LINE "'points': [[0, 0, 0], [1, 0, 0], [10, 0, 0]]"

static LqVec3 get_position(Fixture *fixture, double tick) {
    return fixture_get_view(fixture, tick).translation;
}

static LqVec3 get_axis(Fixture *fixture, double tick, LqVec3 axis) {
    return lq_quat_rotate(fixture_get_view(fixture, tick).rotation, axis);
}

/* The points of `shape` at 0, 1/steps, ... below `end`, as JSON. */
static char *list_points(LqVec3 (*shape)(double), guint steps, guint end) {
    GString *text = g_string_new("'points': [");
    for (guint i = 0; i < end; i++) {
        LqVec3 point = shape((double)i / steps);
        g_string_append_printf(text, "%s[%.17g, %.17g, %.17g]", i ? "," : "", point.x, point.y,
                               point.z);
    }
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

static void test_uneven_points_on_a_line(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, TRAVEL(LINE, ""));
    for (int tick = 0; tick <= 96; tick++)
        lq_assert_vec3(get_position(&fixture, tick), (LqVec3){tick / 9.6, 0, 0}, 1e-10);
    lq_assert_vec3(get_position(&fixture, 500), (LqVec3){10, 0, 0}, 0);
}

static LqVec3 quarter_circle(double u) {
    return (LqVec3){10 * cos(u * u * G_PI / 2), 0, 10 * sin(u * u * G_PI / 2)};
}

static void test_quarter_circle(void) {
    g_auto(Fixture) fixture = {0};
    g_autofree char *points = list_points(quarter_circle, 24, 25);
    fixture_play(&fixture, TRAVEL("%s", ""), points);
    for (int tick = 0; tick < 96; tick++)
        assert_near(
            lq_vec3_distance(get_position(&fixture, tick), get_position(&fixture, tick + 1)),
            0.163623, 0.163623e-3);
}

/* Barry and Goldman's pyramid, from the definition, with knots the roots of the chords apart. */
static LqVec3 catmull_rom(const LqVec3 p[4], double u) {
    double knots[4] = {0};
    for (int i = 1; i < 4; i++)
        knots[i] = knots[i - 1] + sqrt(lq_vec3_distance(p[i - 1], p[i]));
    double t = lq_lerp(knots[1], knots[2], u);
    LqVec3 a[3], b[2];
    for (int i = 0; i < 3; i++)
        a[i] = lq_vec3_lerp(p[i], p[i + 1], (t - knots[i]) / (knots[i + 1] - knots[i]));
    for (int i = 0; i < 2; i++)
        b[i] = lq_vec3_lerp(a[i], a[i + 1], (t - knots[i]) / (knots[i + 2] - knots[i]));
    return lq_vec3_lerp(b[0], b[1], u);
}

static void test_spline_is_centripetal(void) {
    const LqVec3 points[] = {{0, 0, 0}, {0.1, 0.2, 0}, {7, 1, 2}, {6, -3, 9}};
    LqPath path = {.points = {points, 4}, .closed = TRUE};
    g_autoptr(LqMeasuredPath) measured = lq_measured_path_new(&path);
    double distance = 0;
    for (int i = 0; i < 4; i++) {
        LqVec3 window[] = {points[(i + 3) % 4], points[i], points[(i + 1) % 4],
                           points[(i + 2) % 4]};
        for (int step = 1; step <= 20000; step++) {
            LqVec3 at = catmull_rom(window, step / 20000.0);
            distance += lq_vec3_distance(catmull_rom(window, (step - 1) / 20000.0), at);
            if (step % 1000 == 0)
                lq_assert_vec3(lq_measured_path_get_position(measured, distance), at, 1e-7);
        }
    }
    assert_near(lq_measured_path_get_length(measured), distance, 1e-7);
    g_assert_cmpfloat(lq_measured_path_get_error(measured), >, 0);
    g_assert_cmpfloat(lq_measured_path_get_error(measured), <, 1e-9);
}

/* Legs from a millimetre to a kilometre long, in any order and direction. */
static void test_speed_is_even_on_any_path(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 40; round++) {
        LqVec3 points[12] = {{0}};
        for (guint i = 1; i < G_N_ELEMENTS(points); i++) {
            LqVec3 way = {g_rand_double(random) - 0.5, g_rand_double(random) - 0.5,
                          g_rand_double(random) - 0.5};
            points[i] = lq_vec3_add(
                points[i - 1], lq_vec3_scale(way, pow(10, g_rand_double_range(random, -3, 3))));
        }
        LqPath path = {.points = {points, G_N_ELEMENTS(points)}, .closed = round % 2};
        g_autoptr(LqMeasuredPath) measured = lq_measured_path_new(&path);
        for (int i = 0; i < 300; i++) {
            double step = 1e-6,
                   at = g_rand_double(random) * (lq_measured_path_get_length(measured) - step);
            double moved = lq_vec3_distance(lq_measured_path_get_position(measured, at),
                                            lq_measured_path_get_position(measured, at + step));
            assert_near(moved / step, 1, 1e-4);
        }
    }
}

static void test_closed_polyline_wraps(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, TRAVEL("'type': 'polyline', 'closed': true,"
                                  "'points': [[0, 0, 0], [3, 0, 0], [3, 0, 4]]",
                                  ", 'distance': [0, 24]"));
    lq_assert_vec3(get_position(&fixture, 20), (LqVec3){3, 0, 2}, 1e-12);
    lq_assert_vec3(get_position(&fixture, 38), (LqVec3){1.5, 0, 2}, 1e-12);
    lq_assert_vec3(get_position(&fixture, 52), X_AXIS, 1e-12);
    g_autofree char *line = fixture_print(&fixture, 24);
    assert_contains(line,
                    "'rails': {'r': {'alpha': 0.25, 'distance': 6, 'path': 'p', 'length': 12,");
}

static LqVec3 helix(double u) {
    return (LqVec3){4 * cos(4 * G_PI * u), 3 * 4 * G_PI * u, -4 * sin(4 * G_PI * u)};
}

static void test_level_helix_never_rolls(void) {
    g_auto(Fixture) fixture = {0};
    g_autofree char *points = list_points(helix, 64, 65);
    fixture_play(&fixture, RIDE("%s", ""), points);
    for (int tick = 0; tick < 96; tick++) {
        assert_near(get_axis(&fixture, tick, X_AXIS).y, 0, 1e-9);
        LqVec3 back =
            lq_vec3_sub(get_position(&fixture, tick), get_position(&fixture, tick + 1.0 / 65536));
        lq_assert_vec3(get_axis(&fixture, tick, Z_AXIS), lq_vec3_normalize(back), 1e-5);
    }
}

/* A frame with the least twist turns against a helix's level frame by its torsion: 3/25 a metre. */
static void test_transported_helix_twists_by_its_torsion(void) {
    g_auto(Fixture) fixture = {0};
    g_autofree char *points = list_points(helix, 512, 513);
    fixture_play(&fixture, RIDE("%s", ", 'up': 'transported'"), points);
    double rolls[2];
    for (int i = 0; i < 2; i++)
        rolls[i] = atan2(get_axis(&fixture, 12 + 12 * i, X_AXIS).y,
                         get_axis(&fixture, 12 + 12 * i, Y_AXIS).y);
    assert_near(fabs(rolls[1] - rolls[0]), 3.0 / 25 * (20 * G_PI / 8), 1e-3);
}

static LqVec3 knot(double u) {
    double t = 2 * G_PI * u;
    return (LqVec3){sin(t) + 2 * sin(2 * t), cos(t) - 2 * cos(2 * t), -sin(3 * t)};
}

static void test_transported_loop_meets_itself(void) {
    g_auto(Fixture) fixture = {0};
    g_autofree char *points = list_points(knot, 30, 30);
    fixture_play(&fixture, RIDE("'closed': true, %s", ", 'up': 'transported'"), points);
    lq_assert_rotation(fixture_get_view(&fixture, 96 - 1.0 / 65536).rotation,
                       fixture_get_view(&fixture, 0).rotation, 1e-5);
    for (int i = 0; i < 96 * 8; i++)
        lq_assert_rotation(fixture_get_view(&fixture, i / 8.0).rotation,
                           fixture_get_view(&fixture, (i + 1) / 8.0).rotation, 0.1);
}

static void test_authored_roll(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, RIDE("'points': [[0, 0, 0], [0, 0, -5]]", ", 'roll': 0.3"));
    lq_assert_rotation(fixture_get_view(&fixture, 7).rotation, lq_quat_from_axis_angle(Z_AXIS, 0.3),
                       1e-12);
    fixture_play(&fixture,
                 RIDE("'points': [[0, 0, 0], [0, 0, -5]]",
                      ", 'roll_keys': [{'tick': 0, 'value': 0}, {'tick': 96, 'value': 8}]"));
    lq_assert_rotation(fixture_get_view(&fixture, 48).rotation, lq_quat_from_axis_angle(Z_AXIS, 4),
                       1e-12);
}

static void test_named_outcomes(void) {
#define UP "'points': [[0, 0, 0], [0, 5, 0]]"
#define BACK "'points': [[0, 0, 0], [5, 0, 0], [1, 0, 0]]"
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "main.json", RIDE(UP, ""));
    g_assert_false(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_VERTICAL_TANGENT, "transported");
    fixture_play(&fixture, RIDE(UP, ", 'up': 'transported'"));
    lq_assert_rotation(fixture_get_view(&fixture, 9).rotation,
                       lq_quat_from_axis_angle(X_AXIS, G_PI / 2), 1e-12);

    fixture_put(&fixture, "main.json", RIDE(BACK, ""));
    g_assert_false(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_CUSP, "no direction at 5 m");
    /* It has positions all the same, and frames short of the cusp. */
    fixture_play(&fixture, RIDE(BACK, ", 'distance': [0, 4.9]"));
    fixture_play(&fixture, TRAVEL(BACK, ""));
    lq_assert_vec3(get_position(&fixture, 64), (LqVec3){4, 0, 0}, 1e-9);

    fixture_put(&fixture, "main.json",
                RIDE("'points': [[0, 0, 0], [0, 0, -1], [0, 0, -1], [0, 0, -2]]", ""));
    g_assert_true(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_REPEATED_POINT, "neighbour (1 of 4)");
    lq_assert_rotation(fixture_get_view(&fixture, 48).rotation, LQ_QUAT_IDENTITY, 1e-12);
}

static void test_keyed_distance_eases(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture,
                 TRAVEL(LINE, ", 'distance_keys': [{'tick': 0, 'value': 0, 'interpolation': "
                              "'ease-in'}, {'tick': 96, 'value': 8}]"));
    lq_assert_vec3(get_position(&fixture, 48), (LqVec3){2, 0, 0}, 1e-10);
}

static void test_keys_locked_to_a_rail(void) {
#define LOCKED(path)                                                                               \
    PATH_AND_RAIL(path, "'start': 24, 'end': 48")                                                  \
    "'tracks': [" TRACK("t", "cam", "translation",                                                 \
                        "'rails': ['r'], 'keys': [{'tick': 0, 'value': [0, 8, 0]},"                \
                        "{'tick': 24, 'rail': 'r'}, {'tick': 48, 'rail': 'r'},"                    \
                        "{'tick': 72, 'rail': 'r', 'distance': 2}]") "]"
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, LOCKED(LINE));
    lq_assert_vec3(get_position(&fixture, 12), (LqVec3){0, 4, 0}, 1e-10);
    lq_assert_vec3(get_position(&fixture, 60), (LqVec3){6, 0, 0}, 1e-10);
    /* They go where the path goes. */
    fixture_play(&fixture, LOCKED("'points': [[0, 0, 2], [0, 0, 6]]"));
    lq_assert_vec3(get_position(&fixture, 12), (LqVec3){0, 4, 1}, 1e-10);
    lq_assert_vec3(get_position(&fixture, 36), (LqVec3){0, 0, 4}, 1e-10);
    lq_assert_vec3(get_position(&fixture, 60), (LqVec3){0, 0, 5}, 1e-10);
}

void add_rail_tests(void) {
    g_test_add_func("/rails/uneven-line", test_uneven_points_on_a_line);
    g_test_add_func("/rails/quarter-circle", test_quarter_circle);
    g_test_add_func("/rails/centripetal", test_spline_is_centripetal);
    g_test_add_func("/rails/even-speed", test_speed_is_even_on_any_path);
    g_test_add_func("/rails/closed-polyline", test_closed_polyline_wraps);
    g_test_add_func("/rails/level-helix", test_level_helix_never_rolls);
    g_test_add_func("/rails/transported-helix", test_transported_helix_twists_by_its_torsion);
    g_test_add_func("/rails/transported-loop", test_transported_loop_meets_itself);
    g_test_add_func("/rails/roll", test_authored_roll);
    g_test_add_func("/rails/named-outcomes", test_named_outcomes);
    g_test_add_func("/rails/keyed-distance", test_keyed_distance_eases);
    g_test_add_func("/rails/locked-keys", test_keys_locked_to_a_rail);
}
