/* A stage's item as rays meet it, in binary32 and measured from the camera; and a spot on one.
 * Pure functions on values. */
#pragma once

#include "posed-scene.h"
#include "texture-set.h"

typedef struct {
    const LqSceneItem *item;
    const LqBoundTexture *maps; /* by role */
    /* Posing sets the rest. */
    gboolean is_sheer;  /* some rays may pass: it is masked, blended, glass or hidden */
    gboolean is_astray; /* it has left its weld */
    const float *positions, *normals, *tangents;
    LqF4 center;         /* is taken from `positions` before they are placed */
    LqF4 axes[3], place; /* the matrix that then places them */
    LqF4 normal_axes[3];
} LqRayItem;

/* `origin` is the camera's position in the World. Only `is_sheer` holds for a hidden item. */
void lq_ray_item_pose(LqRayItem *piece, LqVec3 origin, LqF4 center);

static inline LqF4 lq_ray_item_place_vertex(const LqRayItem *piece, guint32 vertex) {
    return lq_f4_combine(piece->axes, lq_f4_load(piece->positions, vertex, 3) - piece->center) +
           piece->place;
}

/* The vertices of one triangle, line or point. The last is repeated to make three. */
static inline void lq_primitive_get_corners(const LqPrimitive *primitive, guint element,
                                            guint32 corners[3]) {
    gsize last = primitive->topology;
    const guint32 *indices = primitive->indices.items + element * (last + 1);
    for (gsize i = 0; i < 3; i++)
        corners[i] = indices[MIN(i, last)];
}

typedef struct {
    const LqRayItem *piece;
    guint element; /* which triangle, line or point */
    guint32 corners[3];
    LqF4 weights; /* of the corners */
} LqSurfacePoint;

/* `u` and `v` are the weights of the second and third corners. */
static inline LqSurfacePoint lq_surface_point_make(const LqRayItem *piece, guint element, float u,
                                                   float v) {
    LqSurfacePoint spot = {piece, element, .weights = {1 - u - v, u, v}};
    lq_primitive_get_corners(piece->item->primitive, element, spot.corners);
    return spot;
}

/* A stream of the vertices, `width` floats each, at the spot. */
static inline LqF4 lq_surface_point_interpolate(const LqSurfacePoint *spot, const float *stream,
                                                gsize width) {
    const LqF4 values[] = {lq_f4_load(stream, spot->corners[0], width),
                           lq_f4_load(stream, spot->corners[1], width),
                           lq_f4_load(stream, spot->corners[2], width)};
    return lq_f4_combine(values, spot->weights);
}

/* The coordinates that the map reads; zero where the mesh lacks them. */
LqF4 lq_surface_point_get_uv(const LqSurfacePoint *spot, const LqBoundTexture *map);
/* The unit normal of the front, without normal maps; zero where the mesh has none. */
LqF4 lq_surface_point_get_normal(const LqSurfacePoint *spot);
/* The share of rays that meet the surface here, with its texture read at that level. */
float lq_surface_point_get_coverage(const LqSurfacePoint *spot, float level);
