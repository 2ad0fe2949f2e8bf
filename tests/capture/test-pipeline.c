/* The capture pipeline and compare on the thread pool, in this process and without Vulkan, so that
 * ThreadSanitizer can watch them. meson.build runs this with several sizes of pool. */
#include "capture.h"
#include "compare/comparison.h"
#include "fixture.h"

#define FRAMES 24

typedef struct {
    guint64 committed, most_in_flight;
    guint64 cancel_after;
    GCancellable *cancellable;
} Watch;

static void on_loading(gpointer data, guint done, guint total) {
}

static void on_started(gpointer data, const char *run, const char *device, guint64 done,
                       guint64 total) {
}

static void on_sampled(gpointer data, guint64 frame, guint64 rendered, guint done, guint total) {
    Watch *watch = data;
    watch->most_in_flight = MAX(watch->most_in_flight, rendered + 1 - watch->committed);
}

static void on_committed(gpointer data, guint64 frame, const char *image) {
    Watch *watch = data;
    g_assert_cmpuint(frame, ==, watch->committed++);
    if (watch->committed == watch->cancel_after)
        g_cancellable_cancel(watch->cancellable);
}

static LqRun *capture(const LqTestFolder *fixture, guint64 cancel_after) {
    g_autofree char *sequence = g_build_filename(fixture->path, "shot.luseq.json", NULL);
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    LqJobRequest request = {sequence, .frames = &(LqFrameRange){0, FRAMES, 1},
                            .settings = lq_default_render_settings, .out = fixture->path};
    request.settings.width = 112;
    request.settings.height = 8;
    request.settings.profile = LQ_PROFILE_PATHTRACED;
    request.settings.samples = 1;
    request.settings.passes.items = (LqLayerKind[]){LQ_LAYER_DEPTH};
    request.settings.passes.count = 1;
    g_autoptr(LqJob) job = lq_job_new(&request, NULL, problems);
    lq_assert_no_problems(problems);

    Watch watch = {.cancel_after = cancel_after, .cancellable = cancellable};
    LqCaptureObserver observer = {on_loading, on_started, on_sampled, on_committed, &watch};
    g_auto(LqCaptureResult) result = {0};
    g_assert_true(lq_capture(job, &observer, cancellable, &result, problems));
    g_assert_cmpuint(result.done, ==, watch.committed);
    g_assert_cmpuint(watch.most_in_flight, >, 0);
    g_assert_cmpuint(watch.most_in_flight, <=, job->resources.frames_in_flight);
    return lq_run_open(result.run, NULL);
}

static void test_capture_and_compare(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_autoptr(LqRun) first = capture(&fixture, 0), second = capture(&fixture, 0);
    g_assert_cmpint(lq_run_get_manifest(first)->state, ==, LQ_RUN_COMPLETE);
    shell(&fixture, "rm run-0002/depth/000007.exr");
    g_autoptr(LqComparison) comparison = lq_comparison_new(first, second, NULL, NULL);
    g_assert_cmpuint(comparison->identical, ==, FRAMES - 1);
    g_assert_false(comparison->pairs.items[7].passes);
}

static void test_cancel(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_autoptr(LqRun) run = capture(&fixture, 3);
    g_assert_cmpint(lq_run_get_manifest(run)->state, ==, LQ_RUN_CANCELLED);
    g_assert_cmpuint(lq_run_count_frames(run), <, FRAMES);
    g_assert_cmpuint(lq_run_get_manifest(run)->failure->frame, ==, lq_run_count_frames(run));
    shell(&fixture, "test -z \"$(find . -name '*.part')\"");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pipeline/capture-and-compare", test_capture_and_compare);
    g_test_add_func("/pipeline/cancel", test_cancel);
    return g_test_run();
}
