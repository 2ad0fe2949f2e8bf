#include "capture.h"

#include "attempt.h"
#include "frame-ranges.h"

gboolean lq_capture(LqJob *job, const LqObserver *observer, GCancellable *cancellable,
                    LqOutcome *outcome, LqProblems *problems) {
    /* Before any folder is made, since this is when a damaged texture shows. */
    g_autoptr(LqRenderer) renderer = lq_attempt_load(job, observer, cancellable, problems);
    if (!renderer)
        return FALSE;

    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) contents = g_ptr_array_new();
    g_autoptr(LqManifest) manifest = lq_job_make_manifest(job, contents);
    g_autoptr(LqRunWriter) writer =
        lq_run_writer_create(job->request.out, manifest, contents, &error);
    g_clear_pointer(&job->freezer, lq_freezer_free);
    if (!writer) {
        lq_outcome_set_unborn(outcome, job->frames, error);
        return TRUE;
    }

    g_autoptr(GArray) frames = lq_frame_ranges_new();
    g_array_append_val(frames, job->frames);
    LqWork work = {job, renderer, writer, frames, FALSE, observer, cancellable};
    lq_attempt_run(&work, manifest, outcome);
    return TRUE;
}
