#include "capture.h"

#include "frame-ranges.h"
#include "pipeline/attempt.h"
#include "threads/thread-pool.h"

/* NULL, with the result set, if the run could not be made. */
static LqRunWriter *make_run(LqJob *job, LqManifest **manifest, LqCaptureResult *result) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) contents = g_ptr_array_new();
    *manifest = lq_job_make_manifest(job, contents);
    LqRunWriter *writer = lq_run_writer_create(job->request.out, *manifest, contents, &error);
    g_clear_pointer(&job->recorder, lq_input_recorder_free);
    result->total = lq_frame_range_count(job->frames);
    if (!writer)
        lq_capture_result_set_failure(
            result,
            lq_failure_new(
                error, job->frames.first,
                N_("No run was made. Fix the cause or choose another folder, then render again.")));
    return writer;
}

typedef struct {
    LqFrameRenderer *renderer;
    GCancellable *cancellable;
} WarmUp;

static void warm_up(gpointer data) {
    const WarmUp *work = data;
    lq_frame_renderer_warm_up(work->renderer, work->cancellable);
}

gboolean lq_capture(LqJob *job, const LqCaptureObserver *observer, GCancellable *cancellable,
                    LqCaptureResult *result, LqProblems *problems) {
    LqMonitor monitor = {observer->loading, observer->data, cancellable};
    g_autoptr(LqFrameRenderer) renderer = lq_frame_renderer_new(job, &monitor, problems);
    if (!renderer)
        return FALSE;
    g_autoptr(LqManifest) manifest = NULL;
    WarmUp work = {renderer, cancellable};
    LqTask *warming = lq_task_start(warm_up, &work); /* making the run mostly waits for the disk */
    g_autoptr(LqRunWriter) writer = make_run(job, &manifest, result);
    lq_task_wait(warming);
    g_autoptr(GArray) frames = lq_frame_ranges_new();
    g_array_append_val(frames, job->frames);
    if (writer)
        lq_attempt_run(&(LqAttempt){job, renderer, writer, frames, FALSE, observer, cancellable},
                       manifest, result);
    return TRUE;
}

gboolean lq_capture_freeze(LqJob *job, GCancellable *cancellable, LqCaptureResult *result,
                           LqProblems *problems) {
    if (!lq_scene_check_textures(job->project.scene, cancellable, problems) ||
        g_cancellable_is_cancelled(cancellable))
        return FALSE;
    g_autoptr(LqManifest) manifest = NULL;
    g_autoptr(LqRunWriter) writer = make_run(job, &manifest, result);
    if (writer)
        result->run = g_strdup(lq_run_writer_get_path(writer));
    return TRUE;
}
