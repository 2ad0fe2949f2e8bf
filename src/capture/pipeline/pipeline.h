/* The capture pipeline: the calling thread renders, the thread pool encodes and stages files, and
 * one more thread commits frames in order. A fixed number of frames are in flight. */
#pragma once

#include "capture.h"
#include "frame-renderer.h"
#include "storage/run-writer.h"

/* Borrows each member. */
typedef struct {
    const LqJob *job;
    LqFrameRenderer *renderer;
    LqRunWriter *writer;
    const GArray *frames; /* of LqFrameRange */
    gboolean is_forced;
    const LqCaptureObserver *observer;
    GCancellable *cancellable;
} LqAttempt;

/* On FALSE, the frames before `stopped_at` are committed, and the others have left no files. The
 * error is that frame's, even if a later frame failed sooner. */
gboolean lq_pipeline_run(const LqAttempt *attempt, guint64 *stopped_at, GError **error);
