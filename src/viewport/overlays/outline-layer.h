/* The outline of the selection, fainter where the scene hides it. It needs no display; any thread.
 */
#pragma once

#include "rays/ray-scene.h"
#include "worker/view-request.h"

/* Covers the request's main pane at that downscale, and is transparent but for the outline. `frame`
 * and `rays` are posed at the request's snapshot. The caller releases the texture. */
GdkTexture *lq_outline_layer_draw(const LqViewRequest *request, double downscale,
                                  const LqFrame *frame, const LqRayScene *rays);
