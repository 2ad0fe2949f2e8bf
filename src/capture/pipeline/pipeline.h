/* The capture pipeline: the calling thread renders, the thread pool encodes and stages files, and
 * one more thread commits frames in order. A fixed number of frames are in flight. */
#pragma once

#include "capture.h"
#include "frame-renderer.h"
#include "storage/run-writer.h"
#include "threads/thread-pool.h"

/* Borrows each member. */
typedef struct {
    const LqJob *job;
    LqFrameRenderer *renderer;
    LqRunWriter *writer;
    const GArray *frames; /* of LqFrameRange */
    gboolean is_forced;
    const LqCaptureObserver *observer;
    GCancellable *cancellable;
    LqTask *warm_up; /* optional; the attempt waits for it, which frees it */
} LqAttempt;

/* Sets `*next` past each frame as it commits it, so an exit hook may read that. On FALSE, the other
 * frames have left no files. The error is the first one's, even if a later frame failed sooner. */
gboolean lq_pipeline_run(const LqAttempt *attempt, guint64 *next, GError **error);
