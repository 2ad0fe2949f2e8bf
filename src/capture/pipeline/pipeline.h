/* Frames, from drawn to committed. The calling thread draws, a pool encodes and stages, and one
 * more thread commits in order. Only a fixed number of frames are between the two ends. */
#pragma once

#include "capture.h"
#include "frame-renderer.h"
#include "storage/run-writer.h"

/* Borrows each member. */
typedef struct {
    const LqJob *job;
    LqFrameRenderer *drawer;
    LqRunWriter *writer;
    const GArray *frames; /* of LqFrameRange */
    gboolean is_forced;
    const LqCaptureObserver *observer;
    GCancellable *cancellable;
} LqAttempt;

/* On FALSE, the frames before `stopped_at` are committed, and there is no trace of the others.
 * The error is that frame's own, whatever went wrong with later ones meanwhile. */
gboolean lq_pipeline_run(const LqAttempt *work, guint64 *stopped_at, GError **error);
