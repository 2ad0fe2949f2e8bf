/* bench-core SEQUENCE: what loading, sampling and editing it cost. */
#include "edit/commands.h"
#include "eval/frame.h"
#include "stopwatch.h"

#define SAMPLES 5000
#define EDITS 21

static double time_sampling(const LqProject *project, GRand *random) {
    g_autoptr(LqFrame) frame = lq_frame_new(project->plan);
    g_autoptr(GArray) series = new_series();
    for (guint i = 0; i < SAMPLES; i++) {
        gint32 tick = g_rand_int_range(random, 0, (gint32)project->sequence->range.end);
        double start = get_seconds();
        g_assert_true(lq_frame_sample(frame, lq_time_from_tick(tick)));
        add_to_series(series, get_seconds() - start);
    }
    return get_percentile(series, 0.5);
}

static double time_editing(const LqProject *project) {
    g_autoptr(GArray) series = new_series();
    const LqTrack *track = project->sequence->tracks.items[0];
    for (guint i = 0; i < EDITS; i++) {
        double start = get_seconds();
        g_autoptr(LqProblems) problems = lq_problems_new();
        g_autoptr(LqSequence) revision =
            lq_edit_set_key(project->sequence, track->binding, track->channel, lq_time_from_tick(i),
                            track->keys.items[0].value, problems);
        lq_plan_unref(lq_plan_prepare_preview(project->scene->world, revision, problems));
        add_to_series(series, get_seconds() - start);
    }
    return get_percentile(series, 0.5);
}

int main(int argc, char **argv) {
    g_return_val_if_fail(argc == 2, 2);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double start = get_seconds();
    g_auto(LqProject) project = load_project(argv[1]);
    report("load", get_seconds() - start);
    report("sample", time_sampling(&project, random));
    report("edit", time_editing(&project));
    return 0;
}
