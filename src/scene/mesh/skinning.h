/* Morphing and skinning. Pure functions of a scene and a frame, safe on any thread. */
#pragma once

#include "scene.h"

/* A primitive's vertices at one moment. Start from {0}, and pose into it again to reuse its memory.
 * It is drawn as a rigid primitive is, with `placement` in place of its node's world matrix. */
typedef struct {
    /* Holds the large part of a skin's position, so that floats can hold the rest. */
    LqMat4 placement;
    const float *positions, *normals, *tangents; /* laid out, or NULL, as the primitive's are */
    LqBox bounds;                                /* of `positions` */
    float *storage;
} LqPosedVertices;

void lq_posed_vertices_clear(LqPosedVertices *pose);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqPosedVertices, lq_posed_vertices_clear)

/* Whether the primitive, one of the drawable's mesh, has morph targets or follows a skin. */
gboolean lq_primitive_deforms(const LqPrimitive *primitive, const LqDrawable *drawable);
/* Whether a morph target changes its UVs or its colours. */
gboolean lq_primitive_morphs_surface(const LqPrimitive *primitive);
/* Makes `posed` a copy of the primitive whose UVs and colours are morphed into `storage`, which has
 * LQ_SURFACE_FLOATS for each vertex. */
#define LQ_SURFACE_FLOATS (2 * LQ_UV_SETS + 4)
void lq_primitive_morph_surface(const LqPrimitive *primitive, const double *weights, float *storage,
                                LqPrimitive *posed);

/* Takes any primitive: for one that does not deform, `pose` borrows its arrays at no cost. */
void lq_primitive_pose(const LqPrimitive *primitive, const LqDrawable *drawable,
                       const LqScene *scene, const LqFrame *frame, LqPosedVertices *pose);
