/* What a sequence animates: a tree of nodes and their base values, without the meshes and textures
 * that draw it. Immutable and counted, so any thread may hold and read one. */
#pragma once

#include "camera/camera.h"
#include "model/animation.h"
#include "model/property.h"

typedef enum { LQ_LIGHT_DIRECTIONAL, LQ_LIGHT_POINT, LQ_LIGHT_SPOT } LqLightType;

/* Shines along its node's -Z, in glTF's units. */
typedef struct {
    LqLightType type;
    LQ_MEMBERS_OF(LIGHT)
    double range; /* 0 is endless */
    double inner_cone, outer_cone;
    /* These soften shadows and change nothing else: a point or spot light's radius, and a sun's
     * full angle. */
    double radius, angle;
} LqLight;

/* A bulb, and the Sun from the Earth. */
#define LQ_DEFAULT_LIGHT_SIZE .radius = 0.02, .angle = 0.0093

/* An object of a World file, or a node of a glTF model. */
typedef struct {
    const char *id;   /* an object's UUID; NULL for a glTF node */
    const char *name; /* may be NULL */
    guint parent;     /* an earlier node, or LQ_NONE */
    guint model;      /* a glTF node's entry in `models`; LQ_NONE for an object */
    guint index;      /* a glTF node's number in its file */
    LqTransform local;
    const LqMat4 *matrix; /* replaces `local` where that cannot hold it; no track can move it */
    LQ_MEMBERS_OF(OBJECT)
    const LqLens *lens;   /* a camera's, else NULL */
    const LqLight *light; /* or NULL */
    const LqMaterialFactors
        *factors; /* of its first surface, or its placed model's; NULL with none */
    LqProperties properties;
    guint morph_count; /* the first so many properties are the floats "morph.0", "morph.1", ... */
} LqNode;

/* One placing of a glTF file. */
typedef struct {
    guint object; /* the node that places it, or LQ_NONE where the World is the glTF itself */
    const char *sha256;
    LQ_LIST_OF(guint) animations; /* indices of the World's */
} LqModel;

typedef struct {
    const char *id; /* NULL for a glTF */
    LQ_LIST_OF(LqNode) nodes;
    LQ_LIST_OF(LqModel) models;
    LQ_LIST_OF(const LqAnimation *) animations; /* once for each file, however often it is placed */
} LqWorld;

/* A visible root at the origin. */
extern const LqNode lq_default_node;
extern const LqLight lq_default_light;
extern const LqForm lq_form_world;

/* A deep copy of `draft`. */
LqWorld *lq_world_new(const LqWorld *draft);
LqWorld *lq_world_ref(const LqWorld *world);
void lq_world_unref(LqWorld *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqWorld, lq_world_unref)

LqMat4 lq_node_get_local_matrix(const LqNode *node);
/* Each node's world matrix with no track applied. Parents come first. The caller frees them. */
LqMat4 *lq_nodes_make_rest_matrices(const LqNode *nodes, guint count);

/* In these, a NULL node is a camera that belongs to the sequence. Properties are borrowed. */
const LqProperty *lq_node_find_property(const LqNode *node, const char *path);
/* Of const LqProperty *, in the table's order. The caller frees the array. */
GPtrArray *lq_node_list_properties(const LqNode *node);
LqValue lq_node_get_base_value(const LqNode *node, const LqProperty *property);

/* Whether `node` is `ancestor`, or lies below it. */
gboolean lq_node_is_within(const LqWorld *world, guint node, guint ancestor);

/* The entry of `models` that the node places or belongs to; LQ_NONE if there is none. */
guint lq_world_find_model(const LqWorld *world, guint node);
/* The model's animation with that name or index, borrowed; or NULL. */
const LqAnimation *lq_world_find_animation(const LqWorld *world, guint model,
                                           const LqValue *wanted);

/* The heading that makes a node face where it travels or aims. Cameras and lights look along -Z,
 * but the front of a glTF model is +Z. NULL is a sequence's camera. */
static inline double lq_node_get_heading(const LqNode *node) {
    return node && !node->lens && !node->light ? G_PI : 0;
}
