/* Where a frame puts a scene's meshes and their vertices. Safe on any thread. */
#pragma once

#include "scene.h"

/* One visible copy of a mesh. */
typedef struct {
    const LqDrawable *drawable;
    LqMat4 matrix;        /* from its vertices to the World */
    gboolean is_deformed; /* a skin or a morph moves its vertices */
} LqPlacement;

/* Of LqPlacement: those at and below `node`, or all for LQ_NONE. The caller releases the array. */
GArray *lq_placements_list(const LqScene *scene, const LqFrame *frame, guint node);

/* Writes three floats for each vertex of one primitive of the placement's mesh. */
void lq_placement_get_positions(const LqPlacement *placement, const LqScene *scene,
                                const LqFrame *frame, const LqPrimitive *primitive, float *out);

/* Whether `node` is `ancestor`, or lies below it. */
gboolean lq_node_is_within(const LqWorld *world, guint node, guint ancestor);

static inline LqVec3 lq_vertex_read(const float *triples, guint vertex) {
    const float *triple = &triples[(gsize)vertex * 3];
    return (LqVec3){triple[0], triple[1], triple[2]};
}
