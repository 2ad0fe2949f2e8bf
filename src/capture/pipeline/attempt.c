#include "attempt.h"

#include "base/language.h"
#include "frame-ranges.h"
#include "verify.h"

static LqFailureCause classify(const GError *error) {
    if (error->domain == LQ_DRAW_ERROR)
        return LQ_CAUSE_DEVICE;
    if (lq_error_get_code(error) == LQ_ERROR_CANCELLED)
        return LQ_CAUSE_CANCELLED;
    if (g_error_matches(error, LQ_ERROR, LQ_ERROR_INVALID))
        return LQ_CAUSE_INPUT;
    switch (error->domain == G_IO_ERROR ? error->code : G_IO_ERROR_FAILED) {
    case G_IO_ERROR_NO_SPACE:
        return LQ_CAUSE_DISK_FULL;
    case G_IO_ERROR_PERMISSION_DENIED:
    case G_IO_ERROR_READ_ONLY:
        return LQ_CAUSE_UNWRITABLE;
    default:
        return LQ_CAUSE_OTHER;
    }
}

static const char *const usual_advice[] = {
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

LqFailure *lq_failure_new(const GError *error, guint64 frame, const char *advice) {
    LqFailureCause cause = classify(error);
    g_autofree char *message =
        g_utf8_make_valid(cause == LQ_CAUSE_CANCELLED ? _("Cancelled") : error->message, -1);
    LqFailure draft = {cause, frame, message, advice ? advice : usual_advice[cause]};
    return lq_record_new(&lq_form_failure, &draft);
}

void lq_capture_result_set_failure(LqCaptureResult *outcome, LqFailure *failure) {
    outcome->state = failure->cause == LQ_CAUSE_CANCELLED ? LQ_RUN_CANCELLED : LQ_RUN_FAILED;
    outcome->failure = failure;
}

void lq_capture_result_clear(LqCaptureResult *outcome) {
    g_clear_pointer(&outcome->run, g_free);
    if (outcome->failure)
        lq_record_unref(&lq_form_failure, g_steal_pointer(&outcome->failure));
}

static gboolean store(const LqAttempt *work, const LqManifest *manifest, const GArray *done,
                      const LqCaptureResult *outcome, GError **error) {
    LqManifest last = *manifest;
    last.state = outcome->state;
    last.failure = outcome->failure;
    last.committed.items = (const LqFrameRange *)(void *)done->data;
    last.committed.count = done->len;
    return lq_run_writer_end(work->writer, &last, error);
}

/* Takes the failure, which may be NULL. Of `pending`, the frames before `next` are done. */
static void end(const LqAttempt *work, const LqManifest *manifest, const GArray *pending,
                guint64 next, LqFailure *failure, LqCaptureResult *outcome) {
    g_autoptr(GArray) done = lq_frame_ranges_find_done(manifest->frames, pending, next);
    g_autoptr(GError) error = NULL;
    *outcome = (LqCaptureResult){
        .run = g_strdup(lq_run_writer_get_path(work->writer)),
        .state = LQ_RUN_COMPLETE,
        .done = lq_frame_ranges_count(done),
        .total = lq_frame_range_count(manifest->frames),
    };
    if (!failure && !store(work, manifest, done, outcome, &error))
        failure = lq_failure_new(error, next, NULL);
    if (failure) {
        lq_capture_result_set_failure(outcome, failure);
        store(work, manifest, done, outcome, NULL); /* if not, it is seen as interrupted */
    }
}

void lq_attempt_abandon(const LqAttempt *work, const LqManifest *manifest, LqFailure *failure,
                        LqCaptureResult *outcome) {
    end(work, manifest, work->frames, 0, failure, outcome);
}

/* Changed inputs are what a forced resumption was told to overlook. */
static gboolean judge(const LqAttempt *work, const LqVerification *verdict, GError **error) {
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
static void verify_and_end(const LqAttempt *work, const LqManifest *manifest,
                           LqCaptureResult *outcome) {
    g_autoptr(GError) error = NULL;
    g_autoptr(LqRun) run = lq_run_open(lq_run_writer_get_path(work->writer), &error);
    g_auto(LqVerification) verdict = {0};
    guint shard = lq_run_writer_get_shard(work->writer);
    if (run && lq_run_verify_shard(run, shard, &verdict, work->cancellable, &error) &&
        !judge(work, &verdict, &error)) {
        guint64 first = lq_frame_ranges_get_first(verdict.pending, manifest->frames.end);
        end(work, manifest, verdict.pending, first, lq_failure_new(error, first, NULL), outcome);
    } else {
        guint64 past = manifest->frames.end;
        end(work, manifest, work->frames, past, error ? lq_failure_new(error, past, NULL) : NULL,
            outcome);
    }
}

void lq_attempt_run(const LqAttempt *work, const LqManifest *manifest, LqCaptureResult *outcome) {
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    g_autoptr(GError) error = NULL;
    guint64 total = lq_frame_range_count(manifest->frames);
    guint64 to_draw = lq_frame_ranges_count(work->frames);
    guint64 stop = 0;
    if (to_draw > 0)
        work->observer->started(work->observer->data, lq_run_writer_get_path(work->writer),
                                work->job->identity.name, total - to_draw, total);
    if (to_draw == 0 || lq_pipeline_run(work, &stop, &error))
        verify_and_end(work, manifest, outcome);
    else
        end(work, manifest, work->frames, stop, lq_failure_new(error, stop, NULL), outcome);
}
