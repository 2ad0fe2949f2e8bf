#include "capture.h"

#include "base/exit-hooks.h"
#include "frame-ranges.h"
#include "pipeline/attempt.h"
#include "threads/thread-pool.h"

/* Uses the time that making a run waits for the disk. */
typedef struct {
    LqJob *job;
    LqFrameRenderer *renderer;
    GCancellable *cancellable;
    LqTask *task; /* NULL until it has started */
} WarmUp;

static void warm_up(gpointer data) {
    const WarmUp *self = data;
    lq_frame_renderer_warm_up(self->renderer, self->cancellable);
}

/* The inputs go first, since building BVHs is when a render needs the most memory. */
static void start_warm_up(gpointer data) {
    WarmUp *self = data;
    lq_job_drop_inputs(self->job);
    self->task = lq_task_start(warm_up, self);
}

/* NULL, with the result set, if the run could not be made. `warming` may be NULL. */
static LqRunWriter *make_run(LqJob *job, WarmUp *warming, LqManifest **manifest,
                             LqCaptureResult *result) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) contents = g_ptr_array_new();
    *manifest = lq_job_make_manifest(job, contents);
    LqRunContents inputs = {contents, warming ? start_warm_up : NULL, warming};
    LqRunWriter *writer = lq_run_writer_create(job->request.out, *manifest, &inputs, &error);
    LQ_DELAY_EXIT;
    result->total = lq_frame_range_count(job->frames);
    if (!writer)
        lq_capture_result_set_failure(
            result,
            lq_failure_new(
                error, job->frames.first,
                N_("No run was made. Fix the cause or choose another folder, then render again.")));
    return writer;
}

gboolean lq_capture(LqJob *job, const LqCaptureObserver *observer, GCancellable *cancellable,
                    LqCaptureResult *result, LqProblems *problems) {
    LqMonitor monitor = {observer->loading, observer->data, cancellable};
    g_autoptr(LqFrameRenderer) renderer = lq_frame_renderer_new(job, &monitor, problems);
    if (!renderer)
        return FALSE;
    g_autoptr(LqManifest) manifest = NULL;
    WarmUp warming = {job, renderer, cancellable};
    g_autoptr(LqRunWriter) writer = make_run(job, &warming, &manifest, result);
    g_autoptr(GArray) frames = lq_frame_ranges_new();
    g_array_append_val(frames, job->frames);
    if (writer)
        lq_attempt_run(
            &(LqAttempt){job, renderer, writer, frames, FALSE, observer, cancellable, warming.task},
            manifest, result);
    else
        g_clear_pointer(&warming.task, lq_task_wait);
    return TRUE;
}

gboolean lq_capture_freeze(LqJob *job, GCancellable *cancellable, LqCaptureResult *result,
                           LqProblems *problems) {
    if (!lq_scene_check_textures(job->project.scene, cancellable, problems) ||
        g_cancellable_is_cancelled(cancellable))
        return FALSE;
    g_autoptr(LqManifest) manifest = NULL;
    g_autoptr(LqRunWriter) writer = make_run(job, NULL, &manifest, result);
    LQ_DELAY_EXIT;
    if (writer)
        result->run = g_strdup(lq_run_writer_get_path(writer));
    return TRUE;
}
