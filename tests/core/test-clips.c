/* Clips, on the model of figure.c: timing, crossfades, root motion, pace, and their problems. */
#include "cooked/cooked.h"
#include "eval/playback-state.h"
#include "fixture.h"

#define CLIPS(list) "'bindings': [" FIGURE "], 'clips': [" list "]"
#define LOOP ", 'loop': true"
#define CARRY ", 'root_motion': 'carry'"
#define BY_DISTANCE LOOP ", 'pace': 'distance'"
#define REACH_THEN_POINT CLIP("a", "Reach", 0, 48, "") "," CLIP("b", "Point", 16, 80, "")
/* The model's numbers are floats. */
#define CLOSE 1e-6

static void play(Fixture *fixture, const char *members) {
    fixture_put_figure(fixture);
    fixture_play(fixture, "%s", members);
}

static void assert_refused(Fixture *fixture, const char *members, LqProblemKind kind,
                           const char *words) {
    fixture_put_figure(fixture);
    fixture_put(fixture, "main.json", members);
    g_assert_false(fixture_load(fixture));
    lq_assert_problem(fixture->problems, kind, words);
}

static LqTransform get_joint(Fixture *fixture, guint node, double tick) {
    fixture_seek(fixture, tick);
    return lq_frame_get_transform(fixture->frame, node);
}

static LqVec3 get_position(Fixture *fixture, guint node, double tick) {
    fixture_seek(fixture, tick);
    return lq_mat4_get_column(&lq_frame_get_nodes(fixture->frame)[node].world, 3);
}

static void assert_turn(LqQuat rotation, double degrees) {
    double half = degrees * DEGREES / 2;
    lq_assert_rotation(rotation, (LqQuat){0, sin(half), 0, cos(half)}, CLOSE);
}

static void test_timing(void) {
    static const struct {
        const char *members;
        double ticks[5], shown[5]; /* of the sequence, and of the animation */
    } cases[] = {
        {CLIPS(CLIP("a", "Reach", 0, 48, LOOP ", 'speed': 2")),
         {23, 24, 47, 48, 90},
         {46, 0, 46, 48, 48}},
        {CLIPS(CLIP("a", "Reach", 10, 80, "")), {0, 10, 20.5, 58, 70}, {0, 0, 10.5, 48, 48}},
        {CLIPS(CLIP("a", "Reach", 10, 20, ", 'source_start': 6")),
         {0, 10, 20, 30, 90},
         {6, 6, 16, 26, 26}},
        {CLIPS(CLIP("a", "Reach", 10, 80, ", 'source_start': 6, 'speed': 1.5")),
         {10, 11, 20, 38, 60},
         {6, 7.5, 21, 48, 48}},
        {CLIPS(CLIP("a", "Reach", 0, 80, LOOP ", 'source_start': 40, 'speed': 2")),
         {3.75, 4, 5, 29, 90},
         {47.5, 0, 2, 2, 8}},
        {CLIPS(CLIP("a", "Reach", 10, 80, ", 'reverse': true")),
         {0, 10, 20.5, 58, 70},
         {48, 48, 37.5, 0, 0}},
        {CLIPS(CLIP("a", "Reach", 0, 90, LOOP ", 'reverse': true")),
         {0, 47, 48, 50, 95},
         {48, 1, 48, 46, 6}},
        {CLIPS(CLIP("a", "Reach", 0, 10, "") "," CLIP("b", "0", 40, 10, "")),
         {5, 10, 39, 40, 45},
         {5, 10, 10, 0, 5}},
        {CLIPS(CLIP("a", "Reach", 0, 48, "") "," CLIP("b", "Point", 0, 48, ", 'muted': true")),
         {0, 1, 2, 24, 48},
         {0, 1, 2, 24, 48}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Fixture) fixture = {0};
        g_test_message("%s", cases[i].members);
        play(&fixture, cases[i].members);
        for (gsize k = 0; k < G_N_ELEMENTS(cases->ticks); k++) {
            LqTransform arm = get_joint(&fixture, NODE_ARM, cases[i].ticks[k]);
            lq_assert_vec3(arm.translation, (LqVec3){0, cases[i].shown[k], 0}, CLOSE);
            assert_turn(arm.rotation, cases[i].shown[k] / 48 * 90);
        }
    }
}

/* Only "Point" scales the foot, so that mixes with the rest pose. */
static void test_crossfade(void) {
    g_auto(Fixture) fixture = {0};
    play(&fixture, CLIPS(REACH_THEN_POINT));
    for (int tick = 0; tick < 60; tick++) {
        double weight = CLAMP((tick - 16) / 32.0, 0, 1);
        LqTransform arm = get_joint(&fixture, NODE_ARM, tick);
        lq_assert_vec3(arm.translation, (LqVec3){8 * weight, tick * (1 - weight), 0}, CLOSE);
        assert_turn(arm.rotation, lq_lerp(tick / 48.0 * 90, 120, weight));
        assert_near(get_joint(&fixture, NODE_FOOT, tick).scale.x, 1 + 2 * weight, CLOSE);
    }
}

static void test_three_weights(void) {
    g_auto(Fixture) fixture = {0};
    play(&fixture, CLIPS(CLIP("c", "Run", 20, 70, "") "," CLIP("a", "Reach", 0, 40, "") "," CLIP(
                       "b", "Point", 0, 60, "")));
    assert_near(get_joint(&fixture, NODE_ARM, 30).translation.x, 8 * 0.75 * 0.75, CLOSE);
    const double weights[] = {0.25 * 0.75, 0.75 * 0.75, 0.25};
    LqClipProgress clip;
    guint cursor = 0;
    for (int i = 0; i < 3; i++) {
        g_assert_true(lq_frame_next_clip(fixture.frame, &cursor, &clip));
        g_assert_cmpint(*clip.id, ==, 'a' + i);
        assert_near(clip.weight, weights[i], 1e-12);
    }
    g_assert_false(lq_frame_next_clip(fixture.frame, &cursor, &clip));
}

/* The hips in "Walk", so many loops from its start. */
static LqVec3 walk(double loops) {
    double peak = 1 - fabs(2 * (loops - floor(loops)) - 1);
    return (LqVec3){0, 1 + peak / 4, 2 * loops + peak / 2};
}

static void test_root_motion(void) {
    g_auto(Fixture) repeated = {0}, carried = {0}, reversed = {0}, pinned = {0}, once = {0};
    play(&repeated, CLIPS(CLIP("a", "Walk", 0, 96, LOOP)));
    play(&carried, CLIPS(CLIP("a", "Walk", 6, 60, LOOP CARRY ", 'speed': 2")));
    play(&reversed, CLIPS(CLIP("a", "Walk", 0, 96, LOOP CARRY ", 'reverse': true")));
    play(&pinned, CLIPS(CLIP("a", "Walk", 0, 96, LOOP ", 'root_motion': 'pinned'")));
    play(&once, CLIPS(CLIP("a", "Walk", 0, 96, CARRY)));
    for (int tick = 0; tick < 96; tick++) {
        double loops = tick / 24.0;
        lq_assert_vec3(get_position(&repeated, NODE_HIPS, tick), walk(fmod(loops, 1)), CLOSE);
        lq_assert_vec3(get_position(&carried, NODE_HIPS, tick), walk(CLAMP(tick - 6, 0, 60) / 12.0),
                       CLOSE);
        lq_assert_vec3(get_position(&reversed, NODE_HIPS, tick), walk(-loops), CLOSE);
        lq_assert_vec3(get_position(&pinned, NODE_HIPS, tick), (LqVec3){0, walk(loops).y, 0},
                       CLOSE);
        lq_assert_vec3(get_position(&once, NODE_HIPS, tick), walk(MIN(loops, 1)), CLOSE);
    }
}

/* From 6 to 12 metres a second, at an even rate, during the second second. */
static void test_carry_through_a_crossfade(void) {
    g_auto(Fixture) fixture = {0};
    play(&fixture, CLIPS(CLIP("a", "Run", 0, 48, LOOP CARRY) "," CLIP("b", "Run", 24, 72,
                                                                      LOOP CARRY ", 'speed': 2")));
    for (int tick = 0; tick < 96; tick++) {
        double seconds = tick / 24.0, fading = CLAMP(seconds - 1, 0, 1);
        assert_near(get_position(&fixture, NODE_HIPS, tick).z,
                    6 * seconds + 3 * fading * fading + 6 * MAX(seconds - 2, 0), CLOSE);
    }
}

/* The rail has covered tick / 8 metres. */
static void test_pace_by_distance(void) {
    g_auto(Fixture) travelling = {0}, marching = {0}, given = {0};
    play(&travelling, FIGURE_ON_RAIL "," CLIPS(CLIP("a", "Walk", 0, 96, BY_DISTANCE)));
    play(&marching, FIGURE_ON_RAIL "," CLIPS(CLIP("a", "March", 0, 96, BY_DISTANCE)));
    play(&given, FIGURE_ON_RAIL "," CLIPS(CLIP("a", "Reach", 8, 88, BY_DISTANCE ", 'stride': 12")));
    for (int tick = 0; tick < 96; tick++) {
        lq_assert_vec3(get_position(&travelling, NODE_HIPS, tick), walk(tick / 16.0), 1e-5);
        assert_near(get_joint(&given, NODE_ARM, tick).translation.y, MAX(tick - 8, 0) / 2.0, 1e-5);
        if (tick % 16 <= 8)
            lq_assert_vec3(get_position(&marching, NODE_FOOT, tick),
                           (LqVec3){0, 0, 0.5 + 2 * floor(tick / 16.0)}, 1e-5);
    }
}

static void test_track_replaces_clips(void) {
    g_auto(Fixture) fixture = {0};
    play(&fixture, "'bindings': [" FIGURE "," ARM
                   "], 'clips': [" CLIP("a", "Reach", 0, 48, "") "], 'tracks': [" TRACK(
                       "t", "arm", "translation", "'keys': [{'tick': 0, 'value': [5, 0, 0]}]") "]");
    lq_assert_vec3(get_position(&fixture, NODE_ARM, 24), (LqVec3){5, 1, 0}, CLOSE);
    assert_turn(fixture_get(&fixture, "arm", "rotation", 24).quat, 45);
}

static void test_in_a_child(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json",
                "'ticks_per_second': 48," CLIPS(CLIP("a", "Reach", 0, 96, "")));
    play(&fixture, "'subsequences': [{'id': 'i', 'path': 'child.json', 'start': 10, 'duration': "
                   "24, 'speed': 2}]");
    assert_near(get_joint(&fixture, NODE_ARM, 5).translation.y, 0.5, CLOSE);
    assert_near(get_joint(&fixture, NODE_ARM, 20).translation.y, 20, CLOSE);
    assert_near(get_joint(&fixture, NODE_ARM, 40).translation.y, 0.5, CLOSE);
}

// clang-format off
#define HOLD_ARM(id) TRACK(id, "arm", "translation", "'keys': [{'tick': 0, 'value': [5, 0, 0]}]")
#define RUN(id) CLIP(id, "Run", 0, 9, "")

static void test_refusals(void) {
    g_auto(Fixture) fixture = {0};
    assert_refused(&fixture, "'bindings': [" FIGURE "," ARM "], 'clips': [" REACH_THEN_POINT "],"
                   "'tracks': [" HOLD_ARM("t") "," HOLD_ARM("u") "]", LQ_PROBLEM_CONFLICT, "both set");
    fixture_put(&fixture, "child.json", CLIPS(RUN("a")));
    assert_refused(&fixture, CLIPS(RUN("b")) ", 'subsequences': ["
                   "{'id': 'i', 'path': 'child.json', 'start': 0, 'duration': 24}]",
                   LQ_PROBLEM_CONFLICT, "both pose");
    assert_refused(&fixture, CLIPS(RUN("a") "," RUN("b") "," RUN("c") "," RUN("d") "," RUN("e")),
                   LQ_PROBLEM_CONFLICT, "four other clips");
    assert_refused(&fixture, CLIPS(CLIP("a", "Run", 5, 0, "")), LQ_PROBLEM_BAD_VALUE, "\"a\"");
    assert_refused(&fixture, FIGURE_ON_RAIL "," CLIPS(CLIP("a", "Point", 0, 9, BY_DISTANCE)),
                   LQ_PROBLEM_BAD_VALUE, "no step");
}
// clang-format on

static void test_missing_animation(void) {
    g_auto(Fixture) fixture = {0};
    play(&fixture, CLIPS(CLIP("a", "Reach", 0, 48, "")));
    const LqSequence *sequence = fixture.project.sequence;
    LqClip lost = *sequence->clips.items[0];
    lost.id = "b";
    lost.animation = lq_value_from_name("Wlak");
    g_autoptr(LqSequence) broken = lq_sequence_with(sequence, LQ_PART_CLIP, &lost);
    g_autoptr(LqPlan) plan =
        lq_plan_prepare_preview(fixture.project.scene->world, broken, fixture.problems);
    lq_assert_problem(fixture.problems, LQ_PROBLEM_MISSING_TARGET, "no animation \"Wlak\"");
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    g_assert_true(lq_frame_sample(frame, lq_time_from_tick(24)));
    assert_near(lq_frame_get_transform(frame, NODE_ARM).translation.y, 24, CLOSE);
}

static void test_cooked(void) {
    g_auto(Fixture) fixture = {0};
    play(&fixture,
         FIGURE_ON_RAIL "," CLIPS(CLIP("a", "Reach", 0, 30, "") "," CLIP(
             "b", "March", 20, 40, BY_DISTANCE) "," CLIP("c", "Walk", 50, 40, LOOP CARRY)));
    g_autoptr(GBytes) bytes =
        lq_cooked_write(fixture.project.sequence, fixture.project.scene->world);
    g_autoptr(LqWorld) world = NULL;
    g_autoptr(LqSequence) sequence = lq_cooked_read(bytes, "asset", &world, fixture.problems);
    lq_assert_no_problems(fixture.problems);
    g_autoptr(LqPlan) plan = lq_plan_prepare(world, sequence, NULL, fixture.problems);
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    for (guint tick = 0; tick < 96; tick++) {
        fixture_seek(&fixture, tick);
        g_assert_true(lq_frame_sample(frame, lq_time_from_tick(tick)));
        for (guint node = 0; node <= NODE_FOOT; node++)
            g_assert_cmpmem(&lq_frame_get_nodes(frame)[node].world, sizeof(LqMat4),
                            &lq_frame_get_nodes(fixture.frame)[node].world, sizeof(LqMat4));
    }
}

static void test_times_of_each_channel(void) {
    g_auto(Fixture) fixture = {0};
    play(&fixture, CLIPS(CLIP("a", "Kick", 0, 24, "")));
    lq_assert_vec3(get_joint(&fixture, NODE_ARM, 15).translation, (LqVec3){0, 4.5, 0}, CLOSE);
    lq_assert_vec3(get_joint(&fixture, NODE_FOOT, 15).translation, (LqVec3){0, -0.75, 0.5}, CLOSE);
}

void add_clip_tests(void) {
    g_test_add_func("/clips/times-of-each-channel", test_times_of_each_channel);
    g_test_add_func("/clips/timing", test_timing);
    g_test_add_func("/clips/crossfade", test_crossfade);
    g_test_add_func("/clips/three-weights", test_three_weights);
    g_test_add_func("/clips/root-motion", test_root_motion);
    g_test_add_func("/clips/carry-through-a-crossfade", test_carry_through_a_crossfade);
    g_test_add_func("/clips/pace-by-distance", test_pace_by_distance);
    g_test_add_func("/clips/track-replaces-clips", test_track_replaces_clips);
    g_test_add_func("/clips/in-a-child", test_in_a_child);
    g_test_add_func("/clips/refusals", test_refusals);
    g_test_add_func("/clips/missing-animation", test_missing_animation);
    g_test_add_func("/clips/cooked", test_cooked);
}
