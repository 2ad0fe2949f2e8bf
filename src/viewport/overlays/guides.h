/* The layer that needs the scene's triangles: the grid, which they hide, and the outline of the
 * selection. It needs no display; any thread. */
#pragma once

#include "rays/ray-scene.h"
#include "worker/view-request.h"

/* As large as the request's main pane, and transparent but for the guides. `frame` and `rays` are
 * posed at the request's snapshot. The caller releases the texture. */
GdkTexture *lq_guides_draw(const LqViewRequest *request, const LqFrame *frame,
                           const LqRayScene *rays, gboolean is_fine);
