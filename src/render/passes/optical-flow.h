/* Follows surface points to the next frame: first to where they go, and then, with that frame
 * posed, to whether they can be seen there. */
#pragma once

#include "time/frame-time.h"
#include "visibility.h"

typedef struct LqOpticalFlow LqOpticalFlow;

/* From `frame`, which is number `number` and has a shot. Borrows the ray scene and `vectors`, which
 * holds three zeros for each pixel. */
LqOpticalFlow *lq_optical_flow_new(LqRayScene *rays, const LqFrame *frame, const LqClock *clock,
                                   guint64 number, const LqPassRequest *request, float *vectors,
                                   GError **error);
void lq_optical_flow_free(LqOpticalFlow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqOpticalFlow, lq_optical_flow_free)

/* The last triangle that a thread followed, in the next frame. Start from {0}. */
typedef struct {
    LqElement element;
    LqViewTriangle triangle;
} LqFollowedTriangle;

/* Writes the pixel's U and V. Threads may follow different pixels at once. */
void lq_optical_flow_follow(const LqOpticalFlow *flow, guint x, guint y, const LqVisiblePoint *seen,
                            LqFollowedTriangle *last);
/* Writes every pixel's `valid`, after all have been followed. It poses the ray scene. */
gboolean lq_optical_flow_validate(LqOpticalFlow *flow, GCancellable *cancellable, GError **error);

/* Bytes that it takes for each pixel. */
gsize lq_optical_flow_get_pixel_size(void);
