/* Adding clips to the model of figure.c. A tick is a frame, so a crossfade is seven of them. */
#include "edit/clips.h"
#include "edit/draft.h"
#include "edit/retime.h"
#include "edit/spans.h"
#include "fixture.h"
#include "test-edit.h"

#define PLAIN "'bindings': [" FIGURE "," CAMERA("cam") "]"

static LqSequence *open_figure(Fixture *fixture, const char *members) {
    fixture_put_figure(fixture);
    fixture_play(fixture, "%s", members);
    return lq_sequence_ref(fixture->project.sequence);
}

static LqNewClip want(const char *animation, LqTick start) {
    return (LqNewClip){"figure", lq_value_from_name(animation), lq_time_from_tick(start),
                       .speed = {1, 1}};
}

static const LqClip *add(Fixture *fixture, LqSequence **sequence, LqNewClip wanted) {
    const LqWorld *world = fixture->project.scene->world;
    g_assert_true(
        lq_edit_advance(sequence, lq_edit_add_clip(*sequence, world, &wanted, fixture->problems)));
    g_autoptr(LqPlan) plan = lq_plan_prepare(world, *sequence, NULL, fixture->problems);
    lq_assert_no_problems(fixture->problems);
    return (*sequence)->clips.items[(*sequence)->clips.count - 1];
}

/* Each is its animation, its ticks, and where it plays from. */
static void assert_clips(const LqSequence *sequence, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    LQ_EACH (clip, sequence->clips)
        g_string_append_printf(text, "%s %" PRIu64 "-%" PRIu64 " @%" PRIu64 ";",
                               (*clip)->animation.name, (*clip)->start,
                               (*clip)->start + (*clip)->duration, (*clip)->source_start);
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_gesture_interrupts_a_walk(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(LqSequence) sequence = open_figure(&fixture, PLAIN);
    const LqClip *clip = add(&fixture, &sequence, want("Walk", 0));
    g_assert_true(clip->loop && clip->root_motion == LQ_ROOT_CARRY && clip->pace == LQ_PACE_TIME);
    assert_clips(sequence, "Walk 0-96 @0;");
    LqNewClip reach = want("Reach", 30);
    reach.speed = (LqRatio){2, 1};
    g_assert_false(add(&fixture, &sequence, reach)->loop);
    assert_clips(sequence, "Walk 0-37 @0;Walk 47-96 @47;Reach 30-54 @0;");
}

static void test_walk_fills_the_room(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(LqSequence) sequence = open_figure(&fixture, PLAIN "," FIGURE_ON_RAIL);
    add(&fixture, &sequence, want("Reach", 40));
    g_assert_cmpint(add(&fixture, &sequence, want("Walk", 0))->pace, ==, LQ_PACE_DISTANCE);
    assert_clips(sequence, "Reach 40-88 @0;Walk 0-47 @0;");
    add(&fixture, &sequence, want("Point", 40));
    assert_clips(sequence, "Walk 0-47 @0;Point 40-96 @0;");
}

/* An animation that has no rotations can loop too. */
static void test_loop_of_translations(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(LqSequence) sequence = open_figure(&fixture, PLAIN "," FIGURE_ON_RAIL);
    const LqClip *clip = add(&fixture, &sequence, want("March", 0));
    g_assert_true(clip->loop && clip->pace == LQ_PACE_DISTANCE);
    g_assert_false(add(&fixture, &sequence, want("Run", 48))->loop);
}

static void test_between_ticks(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(LqSequence) sequence = open_figure(&fixture, PLAIN);
    LqNewClip wanted = want("Reach", 21);
    LqTime length = lq_time_from_tick(10);
    g_assert_true(lq_time_scale(wanted.start, (LqRatio){1, 2}, &wanted.start));
    wanted.length = &length;
    add(&fixture, &sequence, wanted);
    g_assert_cmpuint(sequence->ticks_per_second, ==, 48);
    assert_clips(sequence, "Reach 21-41 @0;");
}

static void test_refusals(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(LqSequence) sequence = open_figure(&fixture, PLAIN);
    LqNewClip wanted[] = {want("Fly", 0), want("Walk", 0)};
    wanted[1].binding = "cam";
    for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++) {
        g_autoptr(LqProblems) problems = lq_problems_new();
        g_assert_null(
            lq_edit_add_clip(sequence, fixture.project.scene->world, &wanted[i], problems));
        lq_assert_problem(problems, LQ_PROBLEM_MISSING_TARGET, "no such animation");
    }
}

static void test_kick_is_no_walk(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(LqSequence) sequence = open_figure(&fixture, PLAIN "," FIGURE_ON_RAIL);
    g_assert_cmpint(add(&fixture, &sequence, want("March", 0))->pace, ==, LQ_PACE_DISTANCE);
    g_assert_cmpint(add(&fixture, &sequence, want("Kick", 30))->pace, ==, LQ_PACE_TIME);
    assert_clips(sequence, "March 0-37 @0;March 47-96 @47;Kick 30-54 @0;");
}

static void test_move_inside_another(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(LqSequence) sequence =
        open_figure(&fixture, PLAIN ", 'clips': [" CLIP("a", "Walk", 0, 70,
                                                        "") "," CLIP("b", "Kick", 66, 24, "") "]");
    g_autoptr(LqSequence) moved =
        lq_edit_move_edge(sequence, (LqItem){LQ_PART_CLIP, "b"}, LQ_EDGE_WHOLE,
                          lq_time_from_tick(20), fixture.problems);
    assert_clips(moved, "Walk 0-27 @0;Kick 20-44 @0;Walk 37-70 @37;");
    LqTime from = lq_time_from_tick(66);
    LqTimedSelection box = {.parts = {&(LqItem){LQ_PART_CLIP, "b"}, 1}, .near = {from, from}};
    g_autoptr(LqSequence) boxed = lq_edit_retime_selection(
        sequence, &box, NULL, from, lq_time_from_tick(20), NULL, fixture.problems);
    assert_clips(boxed, "Walk 0-27 @0;Kick 20-44 @0;Walk 37-70 @37;");
    g_autoptr(LqSequence) longer =
        lq_edit_move_edge(sequence, (LqItem){LQ_PART_CLIP, "a"}, LQ_EDGE_END, lq_time_from_tick(96),
                          fixture.problems);
    assert_clips(longer, "Walk 0-73 @0;Kick 66-90 @0;Walk 83-96 @83;");
}

static void test_first_loop_under_swapped_shots(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(LqSequence) sequence = open_figure(
        &fixture, PLAIN ", 'cuts': ["
                        "{'id': 'a', 'camera': 'cam', 'start': 0, 'end': 48, 'source_start': 48},"
                        "{'id': 'b', 'camera': 'cam', 'start': 48, 'end': 96, 'source_start': 0}]");
    add(&fixture, &sequence, want("Walk", 48));
    assert_clips(sequence, "Walk 0-96 @0;");
}

void add_clip_edit_tests(void) {
    g_test_add_func("/clips/first-loop-under-swapped-shots", test_first_loop_under_swapped_shots);
    g_test_add_func("/clips/move-inside-another", test_move_inside_another);
    g_test_add_func("/clips/kick-is-no-walk", test_kick_is_no_walk);
    g_test_add_func("/clips/gesture-interrupts-a-walk", test_gesture_interrupts_a_walk);
    g_test_add_func("/clips/walk-fills-the-room", test_walk_fills_the_room);
    g_test_add_func("/clips/loop-of-translations", test_loop_of_translations);
    g_test_add_func("/clips/between-ticks", test_between_ticks);
    g_test_add_func("/clips/refusals", test_refusals);
}
