/* A scene as one frame poses it: a flat list of things to draw, in binary64. It knows no graphics
 * API. A stage belongs to one thread at a time, and borrows its scene. */
#pragma once

#include "mesh/skinning.h"

/* A primitive that is morphed or skinned, at one drawable. */
typedef struct {
    const LqDrawable *drawable;
    const LqPrimitive *primitive;
    gsize first_vertex; /* counting through all deformed_meshes of the stage */
    LqPosedVertices pose, spare;
    guint64 revision; /* rises whenever the vertices move; 0 until it is first visible */
} LqDeformedMesh;

/* One primitive in one place. */
typedef struct {
    const LqDrawable *drawable;
    const LqPrimitive *primitive;
    guint primitive_number; /* counting through all meshes of the scene */
    const LqMaterial *material;
    const LqMat4 *instance;         /* or NULL */
    const LqDeformedMesh *deformed; /* or NULL */

    /* Posing sets the rest. */
    gboolean visible; /* if not, the others mean nothing */
    LqMat4 world;
    guint64 revision; /* its deformed's */
    LqBox bounds;     /* in the World */
    gboolean mirrored;
    LqMaterialFactors factors;
    gboolean faded; /* a track has made it translucent */
} LqSceneItem;

typedef struct {
    const LqScene *scene;
    struct {
        LqSceneItem *items; /* the same ones, in the same order, in every frame */
        guint count;
    } list;
    GPtrArray *deformed_meshes; /* of LqDeformedMesh */
    gsize deformed_vertex_count;
} LqPosedScene;

LqPosedScene *lq_posed_scene_new(const LqScene *scene);
void lq_posed_scene_free(LqPosedScene *stage);

void lq_posed_scene_pose(LqPosedScene *stage, const LqFrame *frame);

/* The order in which kinds of surface are drawn. */
typedef enum { LQ_LAYER_OPAQUE, LQ_LAYER_MASKED, LQ_LAYER_TRANSLUCENT } LqDrawLayer;

gboolean lq_scene_item_is_lit(const LqSceneItem *item);
gboolean lq_scene_item_is_blended(const LqSceneItem *item);
gboolean lq_scene_item_transmits(const LqSceneItem *item);
LqDrawLayer lq_scene_item_get_layer(const LqSceneItem *item);
