#include "generator-fixture.h"

#include "edit/timebase.h"

LqGenerated *try_move(const LqProject *project, const char *line, LqProblems *problems) {
    g_auto(GStrv) words = g_strsplit(line, " | ", -1);
    g_autoptr(LqInvocation) invocation =
        g_str_has_prefix(words[0], "again=")
            ? lq_invocation_from_provenance(project->sequence, words[0] + strlen("again="),
                                            problems)
            : lq_invocation_new(lq_generator_find(words[0]));
    g_assert_nonnull(invocation);
    for (char **word = words + 1; *word; word++) {
        g_auto(GStrv) pair = g_strsplit(*word, "=", 2);
        const LqGenParam *param =
            lq_generator_find_param(lq_invocation_get_generator(invocation), pair[0]);
        g_assert_nonnull(param);
        (param->is_list ? lq_invocation_append : lq_invocation_set)(invocation, pair[0], pair[1]);
    }
    return lq_generate(project->scene, project->sequence, invocation, NULL, problems);
}

void adopt(LqProject *project, LqSequence *revision) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_assert_nonnull(revision);
    lq_sequence_unref(project->sequence);
    lq_plan_unref(project->plan);
    project->sequence = revision;
    project->plan = lq_plan_prepare(project->scene->world, revision, &lq_default_limits, problems);
    lq_assert_no_problems(problems);
}

LqGenerated *make_move(LqProject *project, const char *line) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqGenerated *generated = try_move(project, line, problems);
    lq_assert_no_problems(problems);
    adopt(project, lq_sequence_ref(generated->sequence));
    return generated;
}

void move(LqProject *project, const char *line) {
    g_autoptr(LqGenerated) generated = make_move(project, line);
    g_assert_cmpuint(generated->edited->len, ==, 0);
}

void assert_refused(const LqProject *project, const char *line, const char *param,
                    const char *words) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_assert_null(try_move(project, line, problems));
    const LqProblem *problem = lq_problems_get(problems, 0);
    lq_assert_problem(problems, problem->kind, words);
    if (param)
        g_assert_cmpstr(problem->ids->pdata[0], ==, param);
}

static LqFrame *sample(const LqPlan *plan, double number) {
    LqClock clock = lq_sequence_get_clock(lq_plan_get_sequence(plan));
    LqFrame *frame = lq_frame_new(plan);
    LqTime time;
    g_assert_true(lq_clock_frames_to_time(&clock, llround(number * 1000), 1000, &time));
    g_assert_true(lq_frame_sample(frame, time));
    return frame;
}

LqView view_at(const LqPlan *plan, const char *camera, double number) {
    g_autoptr(LqFrame) frame = sample(plan, number);
    return lq_frame_get_camera_view(frame, lq_plan_find_binding(plan, camera));
}

LqValue value_at(const LqPlan *plan, const char *binding, const char *channel, double number) {
    g_autoptr(LqFrame) frame = sample(plan, number);
    LqValue value;
    g_assert_true(lq_frame_get_value(frame, lq_plan_find_binding(plan, binding), channel, &value));
    return value;
}

const LqTrack *find_track(const LqProject *project, const char *binding, const char *channel) {
    return lq_sequence_find_track_for(project->sequence, binding, channel);
}

LqQuat yaw(double degrees) {
    return (LqQuat){0, sin(degrees * G_PI / 360), 0, cos(degrees * G_PI / 360)};
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_move_tests();
    add_path_tests();
    add_revision_tests();
    add_clearance_tests();
    return g_test_run();
}
