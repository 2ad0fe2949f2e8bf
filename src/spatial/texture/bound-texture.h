/* One texture of one material, filtered on the CPU as its sampler asks. Safe on any thread. */
#pragma once

#include "float4.h"
#include "material.h"
#include "max-alpha.h"

/* A decoded image, with 8 or 16 bits in every level. Texture sets own and share it. */
typedef struct {
    const float *srgb; /* the linear value of each code; NULL where the image holds no colour */
    guint count;
    LqImage *levels[15];
    const guint8 *texels[15]; /* of those, at hand for a filter */
    LqMaxAlpha *max_alpha;    /* made when it is first needed */
} LqMipChain;

typedef struct {
    LqMipChain *mips; /* NULL where the material has no such texture, or it was not loaded */
    const LqTexture *source;
} LqBoundTexture;

/* The length in texels of a step in the mesh's UVs. */
float lq_bound_texture_measure_step(const LqBoundTexture *texture, LqF4 step);
/* The coarsest whole level whose texels fit in that area of the mesh's UVs. */
float lq_bound_texture_find_level(const LqBoundTexture *texture, float area);
/* Linear RGBA at the mesh's `uv`. Level 0 and below magnify. */
LqF4 lq_bound_texture_read(const LqBoundTexture *texture, LqF4 uv, float level);
/* No point of the triangle with these UVs reads a higher alpha at level 0. */
float lq_bound_texture_bound_alpha(const LqBoundTexture *texture, const LqF4 uvs[3]);
