/* Follows surface points to the next frame: first to where they go, and then, with that frame
 * posed, to whether they can be seen there. */
#pragma once

#include "base/clock.h"
#include "lookout.h"

typedef struct LqFlow LqFlow;

/* From `frame`, which is number `number` and has a shot. Borrows the scenery and `vectors`, which
 * holds three zeros for each pixel. */
LqFlow *lq_flow_new(LqScenery *scenery, const LqScene *scene, const LqFrame *frame,
                    const LqClock *clock, guint64 number, const LqTruthRequest *request,
                    float *vectors, GError **error);
void lq_flow_free(LqFlow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqFlow, lq_flow_free)

/* Writes the pixel's U and V. Threads may follow different pixels at once. */
void lq_flow_follow(const LqFlow *flow, gsize pixel, const LqGlimpse *glimpse);
/* Writes every pixel's `valid`, after all have been followed. It poses the scenery. */
gboolean lq_flow_validate(LqFlow *flow, GCancellable *cancellable, GError **error);

/* Bytes that it takes for each pixel. */
gsize lq_flow_get_pixel_size(void);
