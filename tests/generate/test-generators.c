/* Each generator that needs no path, against its closed form. */
#include "generator-fixture.h"

#define CRATE BOX(1, "Crate", "0, 0, 0", "1, 1, 1")

static LqProject stage(void) {
    return lq_test_load_inline(CRATE, BINDING("crate", 1), "");
}

static void assert_looks_at(LqView view, LqVec3 target, double radians) {
    LqVec3 forward = lq_quat_rotate(view.rotation, (LqVec3){0, 0, -1});
    lq_assert_vec3(forward, lq_vec3_normalize(lq_vec3_sub(target, view.translation)), radians);
    g_assert_cmpfloat(fabs(lq_quat_rotate(view.rotation, (LqVec3){1, 0, 0}).y), <, radians);
}

static void test_orbit(void) {
    g_auto(LqProject) project = stage();
    LqVec3 center = {1, 2, 3};
    move(&project, "orbit | center=1,2,3 | radius=5 | elevation=30 | azimuth=0");
    for (int tenth = 0; tenth <= 960; tenth++) {
        LqView view = view_at(project.plan, "hero", tenth / 10.0);
        double angle = lq_radians(0.375 * tenth), level = 5 * cos(G_PI / 6);
        lq_assert_vec3(view.translation,
                       (LqVec3){1 + level * sin(angle), 4.5, 3 + level * cos(angle)}, 1e-6);
        assert_looks_at(view, center, 1e-6);
    }
    g_assert_cmpuint(project.sequence->ticks_per_second, ==, 24);
}

static void test_orbit_loops(void) {
    g_auto(LqProject) project = stage();
    move(&project, "orbit");
    for (int frame = 0; frame < 96; frame++) {
        LqView view = view_at(project.plan, "hero", frame),
               next = view_at(project.plan, "hero", (frame + 1) % 96);
        g_assert_cmpfloat_with_epsilon(lq_vec3_length(view.translation), 10, 1e-9);
        g_assert_cmpfloat_with_epsilon(
            lq_degrees(lq_quat_angle_between(view.rotation, next.rotation)), 3.75, 1e-9);
        g_assert_cmpfloat_with_epsilon(lq_vec3_distance(view.translation, next.translation),
                                       20 * sin(lq_radians(1.875)), 1e-9);
    }
}

static void test_fast_wide_orbit(void) {
    g_auto(LqProject) project = stage();
    move(&project, "orbit | radius=4000 | turns=-7.5 | start=10 | end=2s");
    for (int step = 0; step <= 3800; step += 7)
        g_assert_cmpfloat_with_epsilon(
            lq_vec3_length(view_at(project.plan, "hero", 10 + step / 100.0).translation), 4000,
            1e-6);
    lq_assert_vec3(view_at(project.plan, "hero", 48).translation, (LqVec3){0, 0, -4000}, 1e-6);
}

static void test_orbit_under_a_parent(void) {
    g_auto(LqProject) project = lq_test_load_inline(
        "{'id': " ID(1) ", 'translation': [10, 0, 0], 'rotation': [0.7071067811865476, 0, 0, "
                        "0.7071067811865476], 'scale': [2, 2, 2]},"
                        "{'id': " ID(2) ", 'parent': " ID(1) ", 'shape': 'box'}",
        BINDING("child", 2), "");
    move(&project, "orbit | camera=child | center=0,0,0 | radius=3 | elevation=0 | azimuth=0");
    g_autoptr(LqFrame) frame = lq_test_sample(&project, 24);
    LqMat4 world = lq_frame_get_world_matrix(frame, lq_plan_find_binding(project.plan, "child"));
    lq_assert_vec3(lq_mat4_get_column(&world, 3), (LqVec3){3, 0, 0}, 1e-9);
    lq_assert_rotation(lq_mat4_get_rotation(&world), yaw(90), 1e-7);
}

static void test_spiral(void) {
    g_auto(LqProject) project = stage();
    move(&project, "spiral | radius=8 | end-radius=2 | elevation=0 | end-elevation=60 | turns=2 | "
                   "easing=ease-in");
    for (int step = 0; step <= 9600; step += 7) {
        double u = pow(step / 9600.0, 2), radius = 8 - 6 * u, up = G_PI / 3 * u,
               round = 4 * G_PI * u;
        LqView view = view_at(project.plan, "hero", step / 100.0);
        LqVec3 place = {radius * cos(up) * sin(round), radius * sin(up),
                        radius * cos(up) * cos(round)};
        g_assert_cmpfloat(lq_vec3_distance(view.translation, place), <=, 0.001);
        view.translation = place;
        assert_looks_at(view, (LqVec3){0}, lq_radians(0.02));
    }
    g_assert_cmpuint(find_track(&project, "hero", "translation")->keys.count, <, 48);
}

/* Evenly spread views have their mean at the centroid of the surface, and none is crowded. */
static void check_views(const char *line, double mean_height, double area) {
    g_auto(LqProject) project = stage();
    move(&project, line);
    LqVec3 places[200], sum = {0};
    for (int i = 0; i < 200; i++) {
        LqView view = view_at(project.plan, "hero", i);
        places[i] = view.translation;
        sum = lq_vec3_add(sum, view.translation);
        assert_looks_at(view, (LqVec3){0}, 1e-12);
        g_assert_cmpfloat_with_epsilon(lq_vec3_length(view.translation), 1, 1e-12);
        lq_assert_vec3(view_at(project.plan, "hero", i + 0.9).translation, view.translation, 1e-15);
        for (int other = 0; other < i; other++)
            g_assert_cmpfloat(lq_vec3_distance(places[i], places[other]), >,
                              0.8 * sqrt(area / 200));
    }
    lq_assert_vec3(lq_vec3_scale(sum, 1.0 / 200), (LqVec3){0, mean_height, 0}, 0.01);
    g_assert_cmpuint(project.sequence->range.end, ==, 200);
}

static void test_views(void) {
    check_views("views | count=200 | radius=1", 0, 4 * G_PI);
    check_views("views | count=200 | radius=1 | cover=dome", 0.5, 2 * G_PI);
}

static void test_between(void) {
    g_auto(LqProject) project = stage();
    move(&project,
         "between | pose=0 0,0,0 0,170,0 | pose=1 s 1, 0, 0 | pose=00:00:02:00 (2;0;0) 0,-170,0");
    lq_assert_vec3(view_at(project.plan, "hero", 24).translation, (LqVec3){1, 0, 0}, 1e-15);
    lq_assert_rotation(view_at(project.plan, "hero", 24).rotation, yaw(180), 1e-7);
    double step = view_at(project.plan, "hero", 24.001).translation.x -
                  view_at(project.plan, "hero", 23.999).translation.x;
    g_assert_cmpfloat_with_epsilon(step * 24 / 0.002, 1, 1e-3);

    move(&project,
         "between | pose=0 0,0,4 at 4,0,0 | pose=96 8,0,4 0,0,0,1 | interpolation=linear");
    lq_assert_vec3(view_at(project.plan, "hero", 12).translation, (LqVec3){1, 0, 4}, 1e-15);
    lq_assert_rotation(view_at(project.plan, "hero", 48).rotation, yaw(-22.5), 1e-7);
}

static void test_sweep(void) {
    g_auto(LqProject) project = stage();
    const char *const whole_turns[] = {"turn=360", "from-rotation=0,0,0 | to-rotation=0,360,0"};
    for (guint i = 0; i < G_N_ELEMENTS(whole_turns); i++) {
        g_autofree char *line = g_strconcat("sweep | camera=crate | to=4,0,0 | to-scale=3,3,3 | ",
                                            whole_turns[i], NULL);
        move(&project, line);
        for (int frame = 0; frame <= 96; frame++)
            lq_assert_rotation(value_at(project.plan, "crate", "rotation", frame).quat,
                               yaw(3.75 * frame), 1e-7);
        lq_assert_vec3(value_at(project.plan, "crate", "translation", 24).vec3, (LqVec3){1, 0, 0},
                       1e-15);
        lq_assert_vec3(value_at(project.plan, "crate", "scale", 48).vec3, (LqVec3){2, 2, 2}, 1e-15);
    }
    move(&project, "sweep | camera=crate | turn=-1080 | easing=ease-in-out");
    for (int frame = 0; frame <= 96; frame++) {
        double u = frame / 96.0;
        lq_assert_rotation(value_at(project.plan, "crate", "rotation", frame).quat,
                           yaw(-1080 * u * u * (3 - 2 * u)), 1e-5);
    }
}

/* Both ends of a subject two metres tall, off the axis, on a picture 2160 pixels high. */
static void check_dolly_zoom(const char *members, const char *line, double last_depth) {
    g_auto(LqProject) project = lq_test_load_inline(CRATE, "", members);
    LqView first = view_at(project.plan, "hero", 0);
    move(&project, line);
    for (int half = 0; half <= 192; half++) {
        LqView view = view_at(project.plan, "hero", half / 2.0);
        for (int y = -1; y <= 1; y += 2) {
            LqCamera camera = lq_camera_make(&view, 3840, 2160);
            LqVec3 now = lq_camera_project(&camera, (LqVec3){2, y, 0});
            double focal = 1080 / tan(first.lens.fov_y / 2);
            g_assert_cmpfloat_with_epsilon(now.x, 1920 + focal * 0.2, 0.05);
            g_assert_cmpfloat_with_epsilon(now.y, 1080 - focal * 0.1 * y, 0.05);
        }
    }
    g_assert_cmpfloat_with_epsilon(view_at(project.plan, "hero", 96).translation.z, last_depth,
                                   1e-9);
}

static void test_dolly_zoom(void) {
    check_dolly_zoom("", "dolly-zoom | subject=2,0,0 | distance=40 | easing=ease-out", 40);
    check_dolly_zoom("'tracks': [{'id': 'z', 'binding': 'hero', 'channel': 'lens.fov_y', 'keys': "
                     "[{'tick': 0, 'value': 0.5}]}]",
                     "dolly-zoom | subject=2,0,0 | fov=90", 10 * tan(0.25));
}

static double find_largest_drift(const LqPlan *plan, int first, int last) {
    double largest = 0;
    for (int frame = first; frame <= last; frame++) {
        LqVec3 drift = lq_vec3_sub(view_at(plan, "hero", frame).translation, (LqVec3){0, 0, 10});
        largest = fmax(largest, fmax(fabs(drift.x), fmax(fabs(drift.y), fabs(drift.z))));
        g_assert_cmpfloat(
            lq_quat_angle_between(view_at(plan, "hero", frame).rotation, LQ_QUAT_IDENTITY), <,
            lq_radians(2 * sqrt(3) + 0.03));
    }
    return largest;
}

static void test_shake(void) {
    g_auto(LqProject) project = stage();
    g_autoptr(LqGenerated) first = make_move(&project, "shake | amount=0.1 | angle=2 | seed=5");
    g_assert_cmpfloat(find_largest_drift(project.plan, 0, 96), <=, 0.101);
    g_assert_cmpfloat(find_largest_drift(project.plan, 0, 96), >, 0.03);
    LqVec3 place = view_at(first->plan, "hero", 30).translation;
    move(&project, "again=shake | seed=6");
    g_assert_cmpfloat(lq_vec3_distance(view_at(project.plan, "hero", 30).translation, place), >,
                      0.005);
    move(&project, "again=shake | seed=5");
    lq_assert_vec3(view_at(project.plan, "hero", 30).translation, place, 1e-15);

    move(&project, "again=shake | start=24 | end=72");
    g_assert_cmpfloat(find_largest_drift(project.plan, 0, 24), <=, 0.001);
    g_assert_cmpfloat(find_largest_drift(project.plan, 24, 72), >, 0.02);
    g_assert_cmpfloat(find_largest_drift(project.plan, 72, 96), <=, 0.001);
}

static LqVec3 get_flown(double frame) {
    return (LqVec3){5 * sin(frame / 60), 1, -frame / 12};
}

/* A curve flown with 1 cm of jitter and some dropped frames. */
static void test_flight(void) {
    g_auto(LqProject) project = stage();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(LqInvocation) invocation = lq_invocation_new(lq_generator_find("flight"));
    g_autoptr(LqProblems) problems = lq_problems_new();
    for (int frame = 0; frame <= 240; frame += frame % 10 == 3 ? 3 : 1)
        lq_invocation_append_pose(
            invocation, frame,
            lq_vec3_add(get_flown(frame), (LqVec3){0, g_rand_double_range(random, -0.01, 0.01), 0}),
            yaw(frame * 1.5 + g_rand_double_range(random, -0.3, 0.3)));
    g_autoptr(LqGenerated) generated =
        lq_generate(project.scene, project.sequence, invocation, NULL, problems);
    lq_assert_no_problems(problems);
    adopt(&project, lq_sequence_ref(generated->sequence));
    for (int frame = 0; frame <= 240; frame++) {
        g_assert_cmpfloat(
            lq_vec3_distance(view_at(project.plan, "hero", frame).translation, get_flown(frame)), <,
            0.045);
        lq_assert_rotation(view_at(project.plan, "hero", frame).rotation, yaw(frame * 1.5),
                           lq_radians(0.7));
    }
    g_assert_cmpuint(find_track(&project, "hero", "translation")->keys.count, <=, 6);
    g_assert_cmpuint(find_track(&project, "hero", "rotation")->keys.count, <=, 6);
}

static void test_impossible_parameters(void) {
    static const char *const cases[][3] = {
        {"orbit | radius=0", "radius", "is not from"},
        {"orbit | radius=nan", "radius", "is not a number"},
        {"orbit | center=1,2", "center", "three numbers"},
        {"orbit | center=1e300,0,0", "center", "is not from"},
        {"orbit | turns=0", "turns", "must turn"},
        {"orbit | turns=1000 | radius=1e9", "turns", "keys"},
        {"orbit | camera=heroo", "camera", "hero, crate"},
        {"orbit | start=50 | end=50", "end", "after it starts"},
        {"orbit | end=100001", "end", "at most 100000 frames"},
        {"orbit | start=-1", "start", "before the first tick"},
        {"spiral | turns=100", "turns", "four frames a turn"},
        {"spiral | easing=bouncy", "easing", "ease-in-out"},
        {"views | count=0", "count", "is not from"},
        {"between", "pose", "must be given"},
        {"between | pose=0 1,2,3", "pose", "two or more"},
        {"between | pose=5 1,2,3 | pose=5 1,2,4", "pose", "value 2 is not later"},
        {"between | pose=0 1,2,3 | pose=9 1,2,3 at 1,2,3", "pose", "value 2: a pose cannot look"},
        {"between | pose=0 1,2,3 0,0,0,2 | pose=9 1,2,3", "pose", "value 1"},
        {"sweep", "to", "to end with"},
        {"sweep | to-scale=2,2,2", "to-scale", "has no scale"},
        {"sweep | camera=crate | to-scale=1,0,1", "to-scale", "is not from"},
        {"sweep | turn=90 | axis=0,0,0", "axis", "direction"},
        {"sweep | turn=36000", "turn", "a frame"},
        {"dolly-zoom | subject=0,0,20", "subject", "not in front"},
        {"dolly-zoom | camera=crate", "camera", "not a perspective camera"},
        {"dolly-zoom | fov=10 | distance=3", "fov", "not both"},
        {"shake | amount=0 | angle=0", "amount", "nothing shakes"},
        {"bake", "camera", "no rail or aim"},
        {"simplify", "tolerance", "cannot have fewer keys"},
        {"travel", "point", "give points"},
        {"travel | point=0,0,0 | point=1,0,0 | speed=1 | end=9", "speed", "not both"},
        {"travel | point=0,0,0 | point=1e6,0,0 | speed=0.001", "speed", "at most"},
        {"travel | point=0,0,0 | point=1,0,0 | time=0", "time", "needs 2 times"},
        {"travel | point=0,0,0 | point=1,0,0 | orientation=aim", "look-at", "to aim at"},
        {"travel | point=0,0,0 | point=0,1,0", NULL, "vertical"},
        {"route", "to", "must be given"},
    };
    g_auto(LqProject) project = stage();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i][0]);
        assert_refused(&project, cases[i][0], cases[i][1], cases[i][2]);
    }
}

void add_move_tests(void) {
    g_test_add_func("/moves/orbit", test_orbit);
    g_test_add_func("/moves/orbit-loops", test_orbit_loops);
    g_test_add_func("/moves/fast-wide-orbit", test_fast_wide_orbit);
    g_test_add_func("/moves/orbit-under-a-parent", test_orbit_under_a_parent);
    g_test_add_func("/moves/spiral", test_spiral);
    g_test_add_func("/moves/views", test_views);
    g_test_add_func("/moves/between", test_between);
    g_test_add_func("/moves/sweep", test_sweep);
    g_test_add_func("/moves/dolly-zoom", test_dolly_zoom);
    g_test_add_func("/moves/shake", test_shake);
    g_test_add_func("/moves/flight", test_flight);
    g_test_add_func("/moves/impossible-parameters", test_impossible_parameters);
}
