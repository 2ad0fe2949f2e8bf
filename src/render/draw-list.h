/* What a rasteriser draws of a posed scene, and in which order. Pure functions. */
#pragma once

#include "camera/camera.h"
#include "stage.h"

typedef struct {
    const LqItem *item;
    LqLayer layer;
    double order; /* within the layer */
    LqBox footprint;
} LqDraw;

/* Of LqDraw: what the frustum sees, layer by layer. Translucent items come back to front, and the
 * others front to back. The caller frees the array. */
GArray *lq_stage_list_draws(const LqStage *stage, const LqFrustum *frustum);
