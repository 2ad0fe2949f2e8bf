/* One attempt to render a run or a shard, whether the first or a resume. capture.c and resume.c
 * share it. The manifests are the writer's own, so a shard's has only the shard's frames. */
#pragma once

#include "pipeline.h"

/* Renders the attempt's frames into a run that has begun with `manifest`, verifies the run, and
 * stores its final state. With no frames to render, the attempt needs no job or renderer. */
void lq_attempt_run(const LqAttempt *attempt, const LqManifest *manifest, LqCaptureResult *result);
/* Ends the run without rendering. Takes ownership of the failure. */
void lq_attempt_fail(const LqAttempt *attempt, const LqManifest *manifest, LqFailure *failure,
                     LqCaptureResult *result);

/* Classifies the error. The advice is marked with N_(); NULL is the default for its cause. Release
 * the result with lq_record_unref. */
LqFailure *lq_failure_new(const GError *error, guint64 frame, const char *advice);
/* Takes the failure, and sets the state that follows from it. */
void lq_capture_result_set_failure(LqCaptureResult *result, LqFailure *failure);
