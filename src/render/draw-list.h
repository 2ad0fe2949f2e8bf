/* What a rasteriser draws of a posed scene, and in which order. Pure functions. */
#pragma once

#include "posed-scene.h"

typedef struct {
    const LqSceneItem *item;
    LqDrawLayer layer;
    double order; /* within the layer */
    LqBox footprint;
} LqDraw;

/* Of LqDraw: what the frustum sees, layer by layer. Translucent items come back to front, and the
 * others front to back. The caller frees the array. */
GArray *lq_draw_list_new(const LqPosedScene *posed, const LqFrustum *frustum);
