/* Meshes, unpacked and checked: every index is in range and every number finite. A scene owns
 * all of it. */
#pragma once

#include "base/list.h"
#include "math/vec.h"

/* Strips, fans and loops have been turned into these. */
typedef enum { LQ_TOPOLOGY_POINTS, LQ_TOPOLOGY_LINES, LQ_TOPOLOGY_TRIANGLES } LqTopology;

/* The most UV sets of one material, and joints of one vertex. */
#define LQ_UV_SETS 4
#define LQ_MAX_INFLUENCES 32

/* Offsets. Each may be NULL. */
typedef struct {
    const float *positions, *normals, *tangents; /* 3 a vertex */
    const float *uvs[LQ_UV_SETS], *colors;       /* as the primitive's, which it must have */
} LqMorphTarget;

typedef struct {
    /* Primitives with one id have the same arrays, in this scene or any other of this process. */
    guint id;
    LqTopology topology;
    guint material;
    guint vertex_count;
    const float *positions; /* 3 a vertex, and one spare, so that each can be loaded as 4 */
    const float *normals;   /* 3, or NULL: triangles are then flat, and points and lines unlit */
    const float
        *tangents; /* 4; triangles have them where their material has a normal map or anisotropy */
    const float *uvs[LQ_UV_SETS]; /* 2; NULL where its material samples none, or it has none */
    const float *colors;          /* 4, linear, or NULL */
    guint influences;             /* joints a vertex: 0, or a multiple of 4 */
    const guint16 *joints;        /* index the skin's */
    const float *weights;         /* add up to 1 */
    const float *dual_shares; /* 1, or NULL: from 0 for linear skinning to 1 for dual quaternions */
    LQ_LIST_OF(guint32) indices;
    LQ_LIST_OF(LqMorphTarget) morph_targets;
    gboolean is_outline; /* an inverted hull round other surfaces, which only a camera sees */
    LqBox bounds;        /* before morphing and skinning */
} LqPrimitive;

/* Its triangles, lines or points. */
static inline guint lq_primitive_count_elements(const LqPrimitive *primitive) {
    return primitive->indices.count / (primitive->topology + 1);
}

/* Whether each triangle is shaded with the normal of its own face. */
static inline gboolean lq_primitive_is_flat(const LqPrimitive *primitive) {
    return primitive->topology == LQ_TOPOLOGY_TRIANGLES && !primitive->normals;
}

/* How many vertices it has once each has one normal: a flat one needs one for every corner. */
static inline guint lq_primitive_count_shaded_vertices(const LqPrimitive *primitive) {
    return lq_primitive_is_flat(primitive) ? primitive->indices.count : primitive->vertex_count;
}

/* Of unit length, and +Y for a triangle with no area. */
LqVec3 lq_triangle_get_normal(const float *positions, const guint32 corners[3]);

typedef struct {
    LQ_LIST_OF(LqPrimitive) primitives;
} LqMesh;
