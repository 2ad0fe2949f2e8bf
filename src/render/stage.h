/* A scene as one frame poses it: a flat list of things to draw, in binary64. It knows no graphics
 * API. A stage belongs to one thread at a time, and borrows its scene. */
#pragma once

#include "pose.h"

/* A primitive that is morphed or skinned, at one drawable. */
typedef struct {
    const LqDrawable *drawable;
    const LqPrimitive *primitive;
    gsize first_vertex; /* counting through all figures of the stage */
    LqPose pose, spare;
    guint64 revision; /* rises whenever the vertices move; 0 until it is first visible */
} LqFigure;

/* One primitive in one place. */
typedef struct {
    const LqDrawable *drawable;
    const LqPrimitive *primitive;
    guint primitive_number; /* counting through all meshes of the scene */
    const LqMaterial *material;
    const LqMat4 *instance; /* or NULL */
    const LqFigure *figure; /* or NULL */

    /* Posing sets the rest. */
    gboolean visible; /* if not, the others mean nothing */
    LqMat4 world;
    guint64 revision; /* its figure's */
    LqBox bounds;     /* in the World */
    gboolean mirrored;
    LqFactors factors;
    gboolean faded; /* a track has made it translucent */
} LqItem;

typedef struct {
    const LqScene *scene;
    struct {
        LqItem *items; /* the same ones, in the same order, in every frame */
        guint count;
    } cast;
    GPtrArray *figures; /* of LqFigure */
    gsize figure_vertex_count;
} LqStage;

LqStage *lq_stage_new(const LqScene *scene);
void lq_stage_free(LqStage *stage);

void lq_stage_pose(LqStage *stage, const LqFrame *frame);

/* The order in which kinds of surface are drawn. */
typedef enum { LQ_LAYER_OPAQUE, LQ_LAYER_MASKED, LQ_LAYER_TRANSLUCENT } LqLayer;

gboolean lq_item_is_lit(const LqItem *item);
gboolean lq_item_is_blended(const LqItem *item);
gboolean lq_item_transmits(const LqItem *item);
LqLayer lq_item_get_layer(const LqItem *item);
