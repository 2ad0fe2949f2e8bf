/* Travelling along a path, and turning motion into keys. */
#include "generator-fixture.h"

#define MOVING_CRATE                                                                               \
    "'tracks': [{'id': 'slide', 'binding': 'crate', 'channel': 'translation', 'keys': ["           \
    "{'tick': 0, 'value': [0, 0, 0]}, {'tick': 40, 'value': [3, 0, 0], 'interpolation': 'step'},"  \
    "{'tick': 61, 'value': [-2, 1, 0]}]}]"
#define WINDING "point=0,1,8 | point=6,2,5 | point=6.2,2,4.9 | point=3,0.5,-4 | point=-5,3,-3"

static LqProject stage(void) {
    return lq_test_load_inline(BOX(1, "Crate", "0, 0, 0", "1, 1, 1"), BINDING("crate", 1),
                               MOVING_CRATE);
}

static void test_by_speed(void) {
    g_auto(LqProject) project = stage();
    move(&project, "travel | point=0,0,0 | point=1,0,0 | point=10,0,0 | speed=1");
    g_assert_cmpuint(project.sequence->range.end, ==, 10 * project.sequence->ticks_per_second);
    for (int frame = 0; frame <= 240; frame += 6)
        lq_assert_vec3(view_at(project.plan, "hero", frame).translation,
                       (LqVec3){frame / 24.0, 0, 0}, 1e-8);
    lq_assert_rotation(view_at(project.plan, "hero", 7).rotation, yaw(-90), 1e-7);
    lq_assert_vec3(view_at(project.plan, "hero", 300).translation, (LqVec3){10, 0, 0}, 1e-8);
}

static void test_quarter_circle(void) {
    g_auto(LqProject) project = stage();
    g_autoptr(GString) line = g_string_new("travel");
    for (int i = 0; i <= 24; i++) {
        double angle = G_PI / 2 * pow(i / 24.0, 1.3);
        g_string_append_printf(
            line, " | point=%s",
            lq_triple_format((LqVec3){10 * cos(angle), 0, 10 * sin(angle)}).text);
    }
    move(&project, line->str);
    for (int frame = 0; frame < 96; frame++)
        g_assert_cmpfloat_with_epsilon(
            lq_vec3_distance(view_at(project.plan, "hero", frame).translation,
                             view_at(project.plan, "hero", frame + 1).translation),
            20 * sin(G_PI / 384), 0.163623 * 0.001);
}

static void test_timing(void) {
    g_auto(LqProject) project = stage();
    move(&project, "travel | point=0,0,0 | point=1,0,0 | point=10,0,0 | timing=authored");
    lq_assert_vec3(view_at(project.plan, "hero", 48).translation, (LqVec3){1, 0, 0}, 1e-8);
    move(&project, "again=travel | time=12 | time=2.5s | time=72");
    lq_assert_vec3(view_at(project.plan, "hero", 60).translation, (LqVec3){1, 0, 0}, 1e-8);
    for (int frame = 12; frame < 72; frame++)
        g_assert_cmpfloat(view_at(project.plan, "hero", frame + 1).translation.x, >,
                          view_at(project.plan, "hero", frame).translation.x);
    move(&project, "travel | point=0,0,0 | point=16,0,0 | easing=ease-in");
    lq_assert_vec3(view_at(project.plan, "hero", 24).translation, (LqVec3){1, 0, 0}, 1e-8);
}

static void assert_aimed(const LqPlan *plan, double frame, LqVec3 target) {
    LqView view = view_at(plan, "hero", frame);
    lq_assert_vec3(lq_quat_rotate(view.rotation, (LqVec3){0, 0, -1}),
                   lq_vec3_normalize(lq_vec3_sub(target, view.translation)), lq_radians(0.02));
}

static void test_orientation(void) {
    static const char *const timings[] = {"", " | easing=ease-in-out", " | timing=authored",
                                          " | start=6 | end=90"};
    for (guint i = 0; i < G_N_ELEMENTS(timings); i++) {
        g_auto(LqProject) project = stage();
        g_autofree char *at_point =
            g_strconcat("travel | look-at=1,1,1 | " WINDING, timings[i], NULL);
        g_autofree char *at_crate =
            g_strconcat("travel | target=crate | " WINDING, timings[i], NULL);
        g_autofree char *keyed =
            g_strconcat("travel | orientation=keyed | " WINDING, timings[i], NULL);
        move(&project, at_point);
        for (int step = 600; step <= 9000; step += 37)
            assert_aimed(project.plan, step / 100.0, (LqVec3){1, 1, 1});
        move(&project, at_crate);
        for (int step = 600; step <= 9000; step += 37)
            assert_aimed(project.plan, step / 100.0,
                         value_at(project.plan, "crate", "translation", step / 100.0).vec3);
        move(&project, keyed);
        g_assert_null(find_track(&project, "hero", "rotation"));
    }
}

static void test_still_path_holds(void) {
    g_auto(LqProject) project = stage();
    move(&project, "travel | point=1,2,3 | point=1,2,3 | speed=2");
    for (int frame = 0; frame <= 96; frame += 8)
        g_assert_cmpfloat(
            lq_vec3_distance(view_at(project.plan, "hero", frame).translation, (LqVec3){1, 2, 3}),
            ==, 0);
    g_assert_cmpuint(project.sequence->rails.count, ==, 0);
}

/* Fitting looks at sixteen moments a frame; this looks at a prime number over ten times as many. */
static void assert_errors_hold(const LqPlan *before, const LqGenerated *generated, double metres,
                               double degrees) {
    g_autoptr(LqFrame) old = lq_frame_new(before), new = lq_frame_new(generated->plan);
    LqClock clocks[] = {lq_sequence_get_clock(lq_plan_get_sequence(before)),
                        lq_sequence_get_clock(generated->sequence)};
    double position = 0, angle = 0;
    for (guint i = 0; i < 2; i++)
        clocks[i].rate.num *= 163;
    for (guint64 step = 0; step <= (guint64)96 * 163; step++) {
        g_assert_true(lq_frame_sample_number(old, &clocks[0], step) &&
                      lq_frame_sample_number(new, &clocks[1], step));
        const LqView *a = &lq_frame_get_shot(old)->view, *b = &lq_frame_get_shot(new)->view;
        position = fmax(position, lq_vec3_distance(a->translation, b->translation));
        angle = fmax(angle, lq_quat_angle_between(a->rotation, b->rotation));
    }
    g_assert_cmpfloat(position, <=, metres);
    g_assert_cmpfloat(angle, <=, lq_radians(degrees));
    g_assert_cmpfloat_with_epsilon(generated->position_error / position, 1.04, 0.05);
    g_assert_cmpfloat_with_epsilon(generated->angle_error / angle, 1.04, 0.05);
}

static void test_bake(void) {
    static const char *const moves[] = {
        "travel | " WINDING,
        "travel | closed=on | up=transported | easing=ease-out | " WINDING,
        "travel | target=crate | shape=polyline | " WINDING,
        "travel | start=20 | end=70 | " WINDING,
    };
    for (guint i = 0; i < G_N_ELEMENTS(moves); i++) {
        g_auto(LqProject) project = stage();
        g_test_message("%s", moves[i]);
        move(&project, moves[i]);
        g_autoptr(LqPlan) before = lq_plan_ref(project.plan);
        g_autoptr(LqGenerated) baked =
            make_move(&project, "bake | tolerance=0.002 | angle-tolerance=0.05");
        assert_errors_hold(before, baked, 0.002, 0.05);
        g_assert_cmpuint(find_track(&project, "hero", "translation")->rails.count, ==, 0);
        g_assert_null(find_track(&project, "hero", "rotation")->aim);
        g_assert_cmpuint(find_track(&project, "hero", "translation")->keys.count, <, 60);
    }
}

/* In one tick it goes further than the tolerance. */
static void test_fast_corner_is_no_jump(void) {
    g_auto(LqProject) project = stage();
    move(&project,
         "travel | shape=polyline | point=0,1,0 | point=3,1,0 | point=3,2,4 | point=9,1,-30");
    move(&project, "bake | tolerance=0.0001");
    const LqTrack *track = find_track(&project, "hero", "translation");
    g_assert_cmpuint(track->keys.count, >=, 4);
    LQ_EACH (key, track->keys)
        g_assert_cmpint(key->interpolation, !=, LQ_INTERPOLATION_STEP);
}

static void test_simplify(void) {
    g_auto(LqProject) project = stage();
    g_autoptr(GString) line = g_string_new("between | interpolation=linear");
    for (int frame = 0; frame <= 96; frame++)
        g_string_append_printf(
            line, " | pose=%d %s at 0,0,0", frame,
            lq_triple_format((LqVec3){4 * sin(frame / 30.0), 2, 6 * cos(frame / 40.0)}).text);
    move(&project, line->str);
    g_autoptr(LqPlan) before = lq_plan_ref(project.plan);
    g_autoptr(LqGenerated) simple =
        make_move(&project, "simplify | tolerance=0.01 | angle-tolerance=0.2");
    assert_errors_hold(before, simple, 0.01, 0.2);
    g_assert_cmpuint(find_track(&project, "hero", "translation")->keys.count, <=, 8);
    g_assert_cmpuint(find_track(&project, "hero", "rotation")->keys.count, <=, 8);
}

void add_path_tests(void) {
    g_test_add_func("/paths/by-speed", test_by_speed);
    g_test_add_func("/paths/quarter-circle", test_quarter_circle);
    g_test_add_func("/paths/timing", test_timing);
    g_test_add_func("/paths/orientation", test_orientation);
    g_test_add_func("/paths/still-path-holds", test_still_path_holds);
    g_test_add_func("/paths/bake", test_bake);
    g_test_add_func("/paths/fast-corner", test_fast_corner_is_no_jump);
    g_test_add_func("/paths/simplify", test_simplify);
}
