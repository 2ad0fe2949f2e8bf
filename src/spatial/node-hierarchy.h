/* Where a frame puts a scene's triangles. Safe on any thread. */
#pragma once

#include "scene.h"

/* One visible copy of a primitive of triangles. */
typedef struct {
    const LqDrawable *drawable;
    const LqPrimitive *primitive;
    const float *positions; /* after morphing and skinning */
    gboolean is_deformed;   /* so its positions hold for this frame alone */
    LqMat4 matrix;          /* from those positions to the World */
} LqPlacement;

/* The placement is valid during the call. */
typedef void (*LqPlacementFunc)(const LqPlacement *placement, gpointer data);

/* Those that belong to `node`, or all for LQ_NONE. */
void lq_placements_visit(const LqScene *scene, const LqFrame *frame, guint node,
                         LqPlacementFunc visit, gpointer data);
/* `chosen` has a flag for each of the scene's drawables; NULL is all. */
void lq_placements_visit_chosen(const LqScene *scene, const LqFrame *frame, const gboolean *chosen,
                                LqPlacementFunc visit, gpointer data);

/* Whether `node` is `ancestor`, or lies below it. */
gboolean lq_node_is_within(const LqWorld *world, guint node, guint ancestor);
/* The lowest node that holds all the joints of its skin, and so moves it; or LQ_NONE. */
guint lq_drawable_find_skeleton(const LqScene *scene, const LqDrawable *drawable);
/* Whether it, or its skeleton, is within `node`. */
gboolean lq_drawable_belongs_to(const LqScene *scene, const LqDrawable *drawable, guint node);
