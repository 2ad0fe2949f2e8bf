/* The times that a motion-blurred image samples. The shutter is centred on its frame's time. It
 * opens late or closes early rather than cross a cut, a loop of the camera, a change of projection
 * or the start of the sequence. It belongs to one thread at a time, and borrows its request. */
#pragma once

#include "render-request.h"

/* It starts at the request's own frame and view. */
typedef struct {
    const LqFrame *frame;
    LqView view;
    /* The rest is private. */
    const LqRenderRequest *request;
    LqFrame *own;
    LqRatio step;    /* ticks */
    int first, last; /* steps from the frame's time */
} LqShutter;

/* FALSE where its times have no exact form. Clear it either way. */
gboolean lq_shutter_open(LqShutter *shutter, const LqRenderRequest *request,
                         const LqRenderSettings *settings, GError **error);
void lq_shutter_clear(LqShutter *shutter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqShutter, lq_shutter_clear)

/* FALSE without motion blur. Seeking then changes nothing. */
gboolean lq_shutter_moves(const LqShutter *shutter);
/* Updates `frame` and `view` to `part`, 0 to 1, of the way through the open time. */
gboolean lq_shutter_seek(LqShutter *shutter, double part, GError **error);
