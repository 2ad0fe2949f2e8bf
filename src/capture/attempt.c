#include "attempt.h"

#include "frame-ranges.h"
#include "verify.h"

LqRenderer *lq_attempt_load(const LqJob *job, const LqObserver *observer, GCancellable *cancellable,
                            LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    LqRenderer *renderer = lq_renderer_new(job->device, job->project.scene, observer->loading,
                                           observer->data, cancellable, &error);
    if (!renderer && !g_cancellable_is_cancelled(cancellable))
        lq_problems_add_error(problems, error);
    return renderer;
}

static LqCause classify(const GError *error) {
    if (error->domain == LQ_DRAW_ERROR)
        return LQ_CAUSE_DEVICE;
    if (g_error_matches(error, LQ_ERROR, LQ_ERROR_INVALID))
        return LQ_CAUSE_INPUT;
    switch (error->domain == G_IO_ERROR ? error->code : G_IO_ERROR_FAILED) {
    case G_IO_ERROR_CANCELLED:
        return LQ_CAUSE_CANCELLED;
    case G_IO_ERROR_NO_SPACE:
        return LQ_CAUSE_DISK_FULL;
    case G_IO_ERROR_PERMISSION_DENIED:
    case G_IO_ERROR_READ_ONLY:
        return LQ_CAUSE_UNWRITABLE;
    default:
        return LQ_CAUSE_OTHER;
    }
}

static const char *const advice[] = {
    [LQ_CAUSE_OTHER] = N_("Put that right, then resume the run."),
    [LQ_CAUSE_CANCELLED] = N_("Resume the run to finish it."),
    [LQ_CAUSE_DISK_FULL] = N_("Free some space, or move the run to another disk, then resume it."),
    [LQ_CAUSE_UNWRITABLE] =
        N_("Make the folder writable, or copy the run to one that is, then resume it."),
    [LQ_CAUSE_DEVICE] = N_("Resume the run once the device has recovered, or render it afresh on "
                           "another with --device."),
    [LQ_CAUSE_INPUT] = N_("Put the frozen file back as it was and resume the run, or render it "
                          "afresh."),
};

static void set_failure(LqOutcome *outcome, guint64 frame, const GError *error, const char *next) {
    LqCause cause = classify(error);
    gboolean is_cancelled = cause == LQ_CAUSE_CANCELLED;
    g_autofree char *message =
        g_utf8_make_valid(is_cancelled ? _("Cancelled") : error->message, -1);
    outcome->state = is_cancelled ? LQ_RUN_CANCELLED : LQ_RUN_FAILED;
    outcome->failure = lq_record_new(
        &lq_form_failure, &(LqFailure){cause, frame, message, next ? next : _(advice[cause])});
}

void lq_outcome_set_unborn(LqOutcome *outcome, LqFrameRange frames, const GError *error) {
    outcome->total = lq_frame_range_count(frames);
    set_failure(outcome, frames.first, error,
                _("No run was made. Put that right or choose another folder, then render again."));
}

void lq_outcome_clear(LqOutcome *outcome) {
    g_clear_pointer(&outcome->run, g_free);
    if (outcome->failure)
        lq_record_unref(&lq_form_failure, g_steal_pointer(&outcome->failure));
}

/* `pending` is what is left once its frames before `next` are taken away. */
static void end(const LqWork *work, const LqManifest *manifest, const GArray *pending, guint64 next,
                const GError *error, LqOutcome *outcome) {
    g_autoptr(GArray) done = lq_frame_ranges_find_done(manifest->frames, pending, next);
    *outcome = (LqOutcome){
        .run = g_strdup(lq_run_writer_get_path(work->writer)),
        .state = LQ_RUN_COMPLETE,
        .done = lq_frame_ranges_count(done),
        .total = lq_frame_range_count(manifest->frames),
    };
    if (error)
        set_failure(outcome, next, error, NULL);

    LqManifest last = *manifest;
    last.state = outcome->state;
    last.failure = outcome->failure;
    last.committed.items = (const LqFrameRange *)(void *)done->data;
    last.committed.count = done->len;
    g_autoptr(GError) unstored = NULL;
    if (!lq_run_writer_end(work->writer, &last, &unstored) && !error)
        set_failure(outcome, next, unstored, NULL);
}

static guint64 get_first(const GArray *ranges, guint64 otherwise) {
    return ranges->len > 0 ? g_array_index(ranges, LqFrameRange, 0).first : otherwise;
}

void lq_attempt_abandon(const LqWork *work, const LqManifest *manifest, const GError *error,
                        LqOutcome *outcome) {
    end(work, manifest, work->frames, get_first(work->frames, manifest->frames.end), error,
        outcome);
}

/* Changed inputs are what a forced resumption was told to overlook. */
static gboolean judge(const LqWork *work, const LqVerdict *verdict, GError **error) {
    for (guint i = 0; i < verdict->faults->len; i++) {
        const LqFault *fault = &g_array_index(verdict->faults, LqFault, i);
        gboolean is_input = fault->kind == LQ_FAULT_INPUT;
        if (!is_input || !work->is_forced)
            return lq_fail(error, is_input ? LQ_ERROR_INVALID : LQ_ERROR_FAILED,
                           _("Something else altered the run while it was rendered: %s: %s"),
                           fault->path, fault->message);
    }
    return verdict->pending->len == 0 ||
           lq_fail(error, LQ_ERROR_FAILED,
                   _("Something else removed frames from the run while it was rendered"));
}

/* Complete is a claim about the folder, so it is the folder that is asked. */
static void verify_and_end(const LqWork *work, const LqManifest *manifest, LqOutcome *outcome) {
    g_autoptr(GError) error = NULL;
    g_autoptr(LqRun) run = lq_run_open(lq_run_writer_get_path(work->writer), &error);
    g_auto(LqVerdict) verdict = {0};
    if (run && lq_run_verify(run, &verdict, work->cancellable, &error) &&
        !judge(work, &verdict, &error))
        end(work, manifest, verdict.pending, get_first(verdict.pending, manifest->frames.end),
            error, outcome);
    else
        end(work, manifest, work->frames, manifest->frames.end, error, outcome);
}

void lq_attempt_run(const LqWork *work, const LqManifest *manifest, LqOutcome *outcome) {
    g_autoptr(GError) error = NULL;
    guint64 total = lq_frame_range_count(manifest->frames);
    guint64 to_draw = lq_frame_ranges_count(work->frames);
    guint64 stopped_at = 0;
    if (to_draw > 0)
        work->observer->started(work->observer->data, lq_run_writer_get_path(work->writer),
                                lq_device_get_info(work->job->device), total - to_draw, total);
    if (to_draw == 0 || lq_pipeline_run(work, &stopped_at, &error))
        verify_and_end(work, manifest, outcome);
    else
        end(work, manifest, work->frames, stopped_at, error, outcome);
}
