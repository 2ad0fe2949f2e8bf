/* The nodes of one placed model, as its animations name them. It borrows the World, and is
 * read-only, so any thread may use it. */
#pragma once

#include "eval/curve/curve.h"
#include "model/world.h"

typedef struct {
    guint node;   /* in the World */
    guint parent; /* an earlier joint, or LQ_NONE */
    LqMat4 rest;  /* in the model's space */
} LqJoint;

typedef struct {
    const LqWorld *world;
    GArray *joints;      /* of LqJoint */
    GHashTable *numbers; /* a node's number in the file, to its joint plus one */
    double extent;       /* the diagonal of the box around the joints at rest */
} LqSkeleton;

LqSkeleton *lq_skeleton_new(const LqWorld *world, guint model);
void lq_skeleton_free(LqSkeleton *skeleton);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSkeleton, lq_skeleton_free)

/* The joint of the node with that number in the file, or LQ_NONE. */
guint lq_skeleton_find(const LqSkeleton *skeleton, guint number);
/* The rest matrix of a joint's parent, or the identity. */
LqMat4 lq_skeleton_get_parent_rest(const LqSkeleton *skeleton, guint joint);

static inline const LqJoint *lq_skeleton_get(const LqSkeleton *skeleton, guint joint) {
    return &g_array_index(skeleton->joints, LqJoint, joint);
}

/* A curve of an animation, with what it animates in the skeleton. It borrows from both. */
typedef struct {
    guint joint;
    const LqProperty *property;
    LqCurve curve;
} LqJointCurve;

/* An array of those, without any that the skeleton has no place for. The caller releases it. */
GArray *lq_skeleton_match(const LqSkeleton *skeleton, const LqAnimation *animation);
