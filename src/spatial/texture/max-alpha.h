/* A quadtree over a texture that holds the highest alpha that filtering can give in each cell. It
 * shows in four reads that a large region is clear. Immutable, so safe on any thread. */
#pragma once

#include "image/image.h"

typedef struct LqMaxAlpha LqMaxAlpha;

/* Free it with g_free. */
LqMaxAlpha *lq_max_alpha_new(const LqImage *image);

/* A bound, 0 to 1, over a rectangle whose longer side is `extent`. `u` and `v` are its sides'
 * coordinates after wrapping, in any order. */
float lq_max_alpha_read(const LqMaxAlpha *tree, float extent, const float u[2], const float v[2]);
