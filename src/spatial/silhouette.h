/* Which pixels a part of a scene covers, whatever stands in front of it. Safe on any thread. */
#pragma once

#include "rays/ray-scene.h"

/* One byte a pixel, top row first: 1 where a triangle that belongs to `node` covers the pixel's
 * centre, else 0. A triangle with an alpha mask counts whole, so that a fence has one outline and
 * not one for each hole. The caller frees it. */
guint8 *lq_silhouette_draw(const LqScene *scene, const LqFrame *frame, guint node,
                           const LqView *view, guint width, guint height);

/* Whether something else stands in front of that silhouette, along a camera's ray through it. */
gboolean lq_silhouette_is_hidden(const LqRayScene *rays, guint node, LqRay ray);
