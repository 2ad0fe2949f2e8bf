/* The layer that needs the scene's triangles: the grid, which they hide, and the outline of the
 * selection. It needs no display; any thread. */
#pragma once

#include "rays/ray-scene.h"
#include "worker/view-request.h"

/* As large as the order's main pane, and clear but for the guides. `frame` and `geometry` pose
 * the order's moment. The caller releases the texture. */
GdkTexture *lq_guides_draw(const LqViewRequest *request, const LqFrame *frame,
                           const LqRayScene *rays, gboolean is_fine);
