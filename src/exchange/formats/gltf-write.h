/* Writes a glTF of animated nodes, with no meshes. Private to this library. */
#pragma once

#include "exchange.h"

/* The animatable properties of a node. The last three are a camera's. */
typedef enum {
    LQ_BAKED_TRANSLATION,
    LQ_BAKED_ROTATION,
    LQ_BAKED_SCALE,
    LQ_BAKED_EXTENT, /* yfov or ymag */
    LQ_BAKED_NEAR,
    LQ_BAKED_FAR,
    LQ_BAKED_COUNT,
} LqBakedChannel;

/* The number of floats in a key. */
static inline guint lq_baked_get_width(LqBakedChannel kind) {
    return kind == LQ_BAKED_ROTATION ? 4 : kind <= LQ_BAKED_SCALE ? 3 : 1;
}

typedef struct {
    const char *name; /* or NULL */
    guint parent;     /* or LQ_NONE */
    LqTransform local;
    const LqMat4 *matrix; /* in place of `local`, or NULL */
    gboolean is_camera;
    const LqPlanBinding *binding; /* a camera's; NULL for the view */
    gboolean moves;               /* an object does, if it is bound or a clip animates it */
    guint node;                   /* of an object, in the World */
    LqLens lens;
    GArray *curves[LQ_BAKED_COUNT]; /* of float, a key for each time; NULL if constant */
} LqBakedNode;

/* Borrows its members. */
typedef struct {
    LQ_LIST_OF(LqBakedNode) nodes;
    LQ_LIST_OF(float) times;
    double aspect;
} LqBakedScene;

/* A .glb, or else a .gltf with its buffer inside. The caller frees it. Safe on any thread. */
GString *lq_baked_scene_to_gltf(const LqBakedScene *scene, gboolean is_binary);
