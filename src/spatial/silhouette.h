/* Which pixels a part of a scene covers, whatever stands in front of it. Safe on any thread. */
#pragma once

#include "scene.h"

/* One byte a pixel, top row first: 1 where a triangle that belongs to `node` covers the pixel's
 * centre, else 0. The caller frees it. */
guint8 *lq_silhouette_draw(const LqScene *scene, const LqFrame *frame, guint node,
                           const LqView *view, guint width, guint height);
