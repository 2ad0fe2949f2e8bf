/* A scene's textures in main memory, filtered as their samplers ask. Once loaded, any number of
 * threads may read them. */
#pragma once

#include "float4.h"
#include "take.h"

typedef struct LqPyramid LqPyramid;

/* One texture of one material. */
typedef struct {
    const LqPyramid *pyramid; /* NULL where there is none, or it was not loaded */
    const LqTexture *texture;
    float density; /* texels in a unit of area of the mesh's coordinates */
} LqMap;

typedef enum {
    LQ_MAPS_ALL,
    LQ_MAPS_ALPHA, /* only those that decide where a surface is */
} LqMapChoice;

typedef struct LqMaps LqMaps;

/* Borrows the scene, and shares the images that `before`, which may be NULL, has decoded. */
LqMaps *lq_maps_load(const LqScene *scene, LqMapChoice choice, const LqMaps *before,
                     const LqMonitor *monitor, GError **error);
void lq_maps_free(LqMaps *maps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqMaps, lq_maps_free)

/* The bytes that loading would take. */
guint64 lq_maps_measure(const LqScene *scene, LqMapChoice choice);

/* One for each LqTextureRole. */
const LqMap *lq_maps_get(const LqMaps *maps, guint material);

/* The length in texels of a step in the mesh's coordinates. */
float lq_map_measure_step(const LqMap *map, LqF4 step);
/* The coarsest whole level whose texels fit in that area of the mesh's coordinates. */
float lq_map_find_level(const LqMap *map, float area);
/* Linear RGBA at the mesh's coordinates `uv`. Level 0 and below magnify. */
LqF4 lq_map_read(const LqMap *map, LqF4 uv, float level);
