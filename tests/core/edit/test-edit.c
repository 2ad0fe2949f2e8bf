#include "test-edit.h"

#include "edit/draft.h"
#include "edit/timebase.h"

typedef struct {
    void (*run)(Editing *e);
} Case;

static void run_case(gconstpointer data) {
    Editing e = {film_new(), .problems = lq_problems_new()};
    e.now = lq_sequence_ref(e.film.sequence);
    ((const Case *)data)->run(&e);
    lq_problems_free(e.problems);
    lq_sequence_unref(e.now);
    film_clear(&e.film);
}

void add_test(const char *path, void (*test)(Editing *e)) {
    g_test_add_data_func_full(path, g_memdup2(&(Case){test}, sizeof(Case)), run_case, g_free);
}

void accept_edit(Editing *e, LqSequence *revision) {
    lq_assert_no_problems(e->problems);
    g_assert_true(lq_edit_advance(&e->now, revision));
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(e->film.scene->world, e->now, e->problems);
    lq_assert_no_problems(e->problems);
}

void assert_refused(Editing *e, LqSequence *revision, LqProblemKind kind, const char *words) {
    g_assert_null(revision);
    lq_assert_problem(e->problems, kind, words);
    lq_problems_free(e->problems);
    e->problems = lq_problems_new();
}

LqValue sample(Editing *e, const LqSequence *sequence, const char *binding, const char *channel,
               double frame) {
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(e->film.scene->world, sequence, e->problems);
    g_autoptr(LqFrame) moment = lq_frame_new(plan);
    LqClock clock = lq_sequence_get_clock(sequence);
    LqTime time;
    LqValue value = {0};
    g_assert_true(lq_clock_frames_to_time(&clock, llround(frame * 100), 100, &time));
    g_assert_true(lq_frame_sample(moment, time));
    g_assert_true(lq_frame_get_value(moment, lq_plan_find_binding(plan, binding), channel, &value));
    return value;
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_clip_edit_tests();
    add_descriptor_tests();
    add_film_part_tests();
    add_key_tests();
    add_part_tests();
    add_random_tests();
    return g_test_run();
}
