/* One go at a run, whether its first or a resumption: what capture.c and resume.c share. */
#pragma once

#include "pipeline.h"

/* NULL if it added an error, or was cancelled. */
LqRenderer *lq_attempt_load(const LqJob *job, const LqObserver *observer, GCancellable *cancellable,
                            LqProblems *problems);
/* Draws the work's frames into a run that has begun with `manifest`, checks the whole of it, and
 * ends it. With no frames to draw, the work needs no job or renderer. */
void lq_attempt_run(const LqWork *work, const LqManifest *manifest, LqOutcome *outcome);
/* Ends the run at once, for an error that came before its first frame. */
void lq_attempt_abandon(const LqWork *work, const LqManifest *manifest, const GError *error,
                        LqOutcome *outcome);
/* The outcome of a job that could not make its run. */
void lq_outcome_set_unborn(LqOutcome *outcome, LqFrameRange frames, const GError *error);
