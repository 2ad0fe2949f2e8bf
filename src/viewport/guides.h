/* The layer that needs the scene's triangles: the grid, which they hide, and the outline of the
 * selection. It needs no display; any thread. */
#pragma once

#include "geometry.h"
#include "showing.h"

/* As large as the order's main pane, and clear but for the guides. `frame` and `geometry` pose
 * the order's moment. The caller releases the texture. */
GdkTexture *lq_guides_draw(const LqOrder *order, const LqFrame *frame, const LqGeometry *geometry,
                           gboolean is_fine);
