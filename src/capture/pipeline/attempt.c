#include "attempt.h"

#include "base/exit-hooks.h"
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

static const char *const default_advice[] = {
    [LQ_CAUSE_OTHER] = N_("Fix the cause, then resume the run."),
    [LQ_CAUSE_CANCELLED] = N_("Resume the run to finish it."),
    [LQ_CAUSE_DISK_FULL] = N_("Free some space, or move the run to another disk, then resume it."),
    [LQ_CAUSE_UNWRITABLE] =
        N_("Make the folder writable, or copy the run to one that is, then resume it."),
    [LQ_CAUSE_DEVICE] = N_(
        "Resume the run once the device has recovered, or render a new run with another --device."),
    [LQ_CAUSE_INPUT] = N_("Restore the frozen input and resume the run, or render a new run."),
};

LqFailure *lq_failure_new(const GError *error, guint64 frame, const char *advice) {
    LqFailureCause cause = classify(error);
    g_autofree char *message =
        g_utf8_make_valid(cause == LQ_CAUSE_CANCELLED ? _("Cancelled") : error->message, -1);
    LqFailure draft = {cause, frame, message, advice ? advice : default_advice[cause]};
    return lq_record_new(&lq_form_failure, &draft);
}

void lq_capture_result_set_failure(LqCaptureResult *result, LqFailure *failure) {
    LQ_DELAY_EXIT;
    result->state = failure->cause == LQ_CAUSE_CANCELLED ? LQ_RUN_CANCELLED : LQ_RUN_FAILED;
    result->failure = failure;
}

void lq_capture_result_clear(LqCaptureResult *result) {
    g_clear_pointer(&result->run, g_free);
    if (result->failure)
        lq_record_unref(&lq_form_failure, g_steal_pointer(&result->failure));
}

static gboolean store_manifest(const LqAttempt *attempt, const LqManifest *manifest,
                               const GArray *done, const LqCaptureResult *result, GError **error) {
    LqManifest last = *manifest;
    last.state = result->state;
    last.failure = result->failure;
    last.committed.items = (const LqFrameRange *)(void *)done->data;
    last.committed.count = done->len;
    return lq_run_writer_end(attempt->writer, &last, error);
}

/* Takes the failure, which may be NULL. Of `pending`, the frames before `next` are done. */
static void end_run(const LqAttempt *attempt, const LqManifest *manifest, const GArray *pending,
                    guint64 next, LqFailure *failure, LqCaptureResult *result) {
    LQ_DELAY_EXIT;
    g_autoptr(GArray) done = lq_frame_ranges_find_done(manifest->frames, pending, next);
    g_autoptr(GError) error = NULL;
    *result = (LqCaptureResult){
        .run = g_strdup(lq_run_writer_get_path(attempt->writer)),
        .state = LQ_RUN_COMPLETE,
        .done = lq_frame_ranges_count(done),
        .total = lq_frame_range_count(manifest->frames),
    };
    if (!failure && !store_manifest(attempt, manifest, done, result, &error))
        failure = lq_failure_new(error, next, NULL);
    if (failure) {
        lq_capture_result_set_failure(result, failure);
        store_manifest(attempt, manifest, done, result,
                       NULL); /* if this fails, the run looks interrupted */
    }
}

void lq_attempt_fail(const LqAttempt *attempt, const LqManifest *manifest, LqFailure *failure,
                     LqCaptureResult *result) {
    end_run(attempt, manifest, attempt->frames, 0, failure, result);
}

/* `resume --force` has accepted changed inputs, so only other faults fail it. */
static gboolean check_verification(const LqAttempt *attempt, const LqVerification *verification,
                                   GError **error) {
    LQ_EACH_IN_ARRAY (const LqFault, fault, verification->faults) {
        gboolean is_input = fault->kind == LQ_FAULT_INPUT;
        if (!is_input || !attempt->is_forced)
            return lq_fail(error, is_input ? LQ_ERROR_INVALID : LQ_ERROR_FAILED,
                           _("Another program changed the run during the render: %s: %s"),
                           fault->path, fault->message);
    }
    return verification->pending->len == 0 ||
           lq_fail(error, LQ_ERROR_FAILED,
                   _("Another program removed frames from the run during the render"));
}

/* A run is Complete only once its files have been read back and hashed. */
static void verify_and_end(const LqAttempt *attempt, const LqManifest *manifest,
                           LqCaptureResult *result) {
    g_autoptr(GError) error = NULL;
    g_autoptr(LqRun) run = lq_run_open(lq_run_writer_get_path(attempt->writer), &error);
    g_auto(LqVerification) verification = {0};
    guint shard = lq_run_writer_get_shard(attempt->writer);
    if (run && lq_run_verify_shard(run, shard, &verification, attempt->cancellable, &error) &&
        !check_verification(attempt, &verification, &error)) {
        guint64 first = lq_frame_ranges_get_first(verification.pending, manifest->frames.end);
        end_run(attempt, manifest, verification.pending, first, lq_failure_new(error, first, NULL),
                result);
    } else {
        guint64 past = manifest->frames.end;
        end_run(attempt, manifest, attempt->frames, past,
                error ? lq_failure_new(error, past, NULL) : NULL, result);
    }
}

typedef struct {
    const LqAttempt *attempt;
    const LqManifest *manifest;
    LqCaptureResult *result;
    guint64 next; /* the attempt's frames before it are committed */
} Progress;

static void stop_early(const Progress *progress, const GError *error) {
    const LqAttempt *attempt = progress->attempt;
    guint64 stop =
        lq_frame_ranges_find_next(attempt->frames, progress->next, progress->manifest->frames.end);
    end_run(attempt, progress->manifest, attempt->frames, stop, lq_failure_new(error, stop, NULL),
            progress->result);
}

/* For a program that exits without waiting for the work in hand to stop. */
static void record_cancellation(gpointer data) {
    const Progress *progress = data;
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    g_autoptr(GError) error = g_error_new_literal(LQ_ERROR, LQ_ERROR_CANCELLED, "");
    if (!progress->result->run)
        stop_early(progress, error);
}

void lq_attempt_run(const LqAttempt *attempt, const LqManifest *manifest, LqCaptureResult *result) {
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    g_autoptr(GError) error = NULL;
    guint64 total = lq_frame_range_count(manifest->frames);
    guint64 to_render = lq_frame_ranges_count(attempt->frames);
    Progress progress = {attempt, manifest, result};
    g_auto(LqExitHook) hook = {0};
    lq_exit_hook_add(&hook, record_cancellation, &progress);
    if (attempt->warm_up)
        lq_task_wait(attempt->warm_up);
    if (to_render > 0)
        attempt->observer->started(attempt->observer->data, lq_run_writer_get_path(attempt->writer),
                                   attempt->job->identity.name, total - to_render, total);
    if (to_render == 0 || lq_pipeline_run(attempt, &progress.next, &error))
        verify_and_end(attempt, manifest, result);
    else
        stop_early(&progress, error);
}
