/* What a rasteriser draws of a posed scene, and in which order. Pure functions. */
#pragma once

#include "posed-scene.h"

typedef struct {
    const LqSceneItem *item;
    LqBox footprint;
} LqDraw;

/* Of LqDraw: what the frustum sees. The order decides only between coplanar surfaces, of which the
 * later lies on top: opaque ones, masked ones, glass, and then blended ones, each kind in the
 * scene's order. The caller frees the array. */
GArray *lq_draw_list_new(const LqPosedScene *posed, const LqFrustum *frustum);

typedef gboolean (*LqItemFilter)(const LqSceneItem *item);

gboolean lq_draw_list_has(const GArray *draws, LqItemFilter filter);
