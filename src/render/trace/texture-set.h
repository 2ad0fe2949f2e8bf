/* A scene's textures in main memory, filtered as their samplers ask. Once loaded, any number of
 * threads may read them. */
#pragma once

#include "float4.h"
#include "render-request.h"

typedef struct LqMipChain LqMipChain;

/* One texture of one material. */
typedef struct {
    const LqMipChain *pyramid; /* NULL where there is none, or it was not loaded */
    const LqTexture *texture;
    float density; /* texels in a unit of area of the mesh's coordinates */
} LqBoundTexture;

typedef enum {
    LQ_TEXTURES_ALL,
    LQ_TEXTURES_ALPHA, /* only those that decide where a surface is */
} LqTextureChoice;

typedef struct LqTextureSet LqTextureSet;

/* Borrows the scene, and shares the images that `before`, which may be NULL, has decoded. */
LqTextureSet *lq_texture_set_load(const LqScene *scene, LqTextureChoice choice,
                                  const LqTextureSet *before, const LqMonitor *monitor,
                                  GError **error);
void lq_texture_set_free(LqTextureSet *maps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqTextureSet, lq_texture_set_free)

/* The bytes that loading would request. */
guint64 lq_texture_set_measure(const LqScene *scene, LqTextureChoice choice);

/* One for each LqTextureRole. */
const LqBoundTexture *lq_texture_set_get(const LqTextureSet *maps, guint material);

/* The length in texels of a step in the mesh's coordinates. */
float lq_bound_texture_measure_step(const LqBoundTexture *map, LqF4 step);
/* The coarsest whole level whose texels fit in that area of the mesh's coordinates. */
float lq_bound_texture_find_level(const LqBoundTexture *map, float area);
/* Linear RGBA at the mesh's coordinates `uv`. Level 0 and below magnify. */
LqF4 lq_bound_texture_read(const LqBoundTexture *map, LqF4 uv, float level);
