/* A scene as one frame poses it: a flat list of primitives with their matrices, bounds and keyed
 * material factors, in binary64. Renderers, ray queries and silhouettes all start from it. It
 * belongs to one thread at a time, and borrows its scene. */
#pragma once

#include "mesh/skinning.h"

/* A primitive that is morphed or skinned, at one drawable. */
typedef struct {
    const LqDrawable *drawable;
    const LqPrimitive *primitive;
    gsize first_vertex; /* counting the shaded vertices of all deformed meshes of the scene */
    LqPosedVertices pose, spare;
    guint64 revision; /* rises whenever the vertices change; 0 until it is first visible */
    /* The primitive with its UVs and colours as posed, which its items show. */
    LqPrimitive surface;
    float *surface_storage; /* NULL unless they morph */
    double *weights;        /* that they were morphed by */
} LqDeformedMesh;

/* One primitive in one place. */
typedef struct {
    const LqDrawable *drawable;
    const LqPrimitive *primitive;
    guint primitive_number;         /* counting through all meshes of the scene */
    const LqMaterial *material;     /* posing changes one that has a node */
    const LqMat4 *instance;         /* or NULL */
    const LqDeformedMesh *deformed; /* or NULL */
    gboolean casts_shadow;

    /* Posing sets the rest. */
    gboolean visible; /* if not, the others are stale */
    LqMat4 world;
    guint64 revision; /* of its deformed mesh, or 0 */
    LqBox bounds;     /* in the World */
    gboolean mirrored;
    LqMaterialFactors factors;
    guint64 material_revision;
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
    GHashTable
        *animated_materials; /* from indices in the scene to LqMaterials, as they are posed */
    gboolean poses_hidden;   /* its owner sets this to have hidden items posed as well */
} LqPosedScene;

LqPosedScene *lq_posed_scene_new(const LqScene *scene);
/* Of the drawables whose flag is set; of all for NULL. */
LqPosedScene *lq_posed_scene_new_subset(const LqScene *scene, const gboolean *drawables);
void lq_posed_scene_free(LqPosedScene *posed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPosedScene, lq_posed_scene_free)

void lq_posed_scene_pose(LqPosedScene *posed, const LqFrame *frame);

/* After morphing and skinning, in the space that `world` transforms. */
static inline const float *lq_scene_item_get_positions(const LqSceneItem *item) {
    return item->deformed ? item->deformed->pose.positions : item->primitive->positions;
}

static inline LqVec3 lq_scene_item_get_vertex(const LqSceneItem *item, gsize vertex) {
    const float *position = lq_scene_item_get_positions(item) + 3 * vertex;
    return (LqVec3){position[0], position[1], position[2]};
}

static inline gboolean lq_scene_item_shows_triangles(const LqSceneItem *item) {
    return item->visible && item->primitive->topology == LQ_TOPOLOGY_TRIANGLES;
}

/* The order in which kinds of surface are drawn. */
typedef enum { LQ_DRAW_OPAQUE, LQ_DRAW_MASKED, LQ_DRAW_TRANSLUCENT } LqDrawLayer;

gboolean lq_scene_item_is_lit(const LqSceneItem *item);
gboolean lq_scene_item_is_blended(const LqSceneItem *item);
gboolean lq_scene_item_transmits(const LqSceneItem *item);
LqDrawLayer lq_scene_item_get_layer(const LqSceneItem *item);

static inline gboolean lq_scene_item_is_translucent(const LqSceneItem *item) {
    return lq_scene_item_get_layer(item) == LQ_DRAW_TRANSLUCENT;
}
