/* One go at a run or a shard, whether its first or a resumption: what capture.c and resume.c
 * share. The manifests are the writer's own, so a shard's has only the shard's frames. */
#pragma once

#include "pipeline.h"

/* Draws the work's frames into a run that has begun with `manifest`, checks the whole of it, and
 * ends it. With no frames to draw, the work needs no job or drawer. */
void lq_attempt_run(const LqAttempt *work, const LqManifest *manifest, LqCaptureResult *outcome);
/* Ends the run with none of the work's frames drawn. Takes the failure. */
void lq_attempt_abandon(const LqAttempt *work, const LqManifest *manifest, LqFailure *failure,
                        LqCaptureResult *outcome);

/* Classifies the error. The advice is marked with N_(); NULL is the usual for its cause. Release it
 * with lq_record_unref. */
LqFailure *lq_failure_new(const GError *error, guint64 frame, const char *advice);
/* Takes the failure, and sets the state that follows from it. */
void lq_capture_result_set_failure(LqCaptureResult *outcome, LqFailure *failure);
