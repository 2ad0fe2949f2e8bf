#include "eval/clips/skeleton.h"

#include "eval/slots.h"

guint lq_skeleton_find(const LqSkeleton *skeleton, guint number) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(skeleton->numbers, GUINT_TO_POINTER(number))) - 1;
}

LqMat4 lq_skeleton_get_parent_rest(const LqSkeleton *skeleton, guint joint) {
    guint parent = lq_skeleton_get(skeleton, joint)->parent;
    return parent == LQ_NONE ? LQ_MAT4_IDENTITY : lq_skeleton_get(skeleton, parent)->rest;
}

static LqVec3 add_joint(LqSkeleton *skeleton, guint index) {
    const LqNode *nodes = skeleton->world->nodes.items, *node = &nodes[index];
    gboolean has_parent = node->parent != LQ_NONE && nodes[node->parent].model == node->model;
    LqJoint joint = {index,
                     has_parent ? lq_skeleton_find(skeleton, nodes[node->parent].index) : LQ_NONE,
                     lq_node_get_local_matrix(node)};
    if (has_parent)
        joint.rest = lq_mat4_multiply(&lq_skeleton_get(skeleton, joint.parent)->rest, &joint.rest);
    g_array_append_val(skeleton->joints, joint);
    g_hash_table_insert(skeleton->numbers, GUINT_TO_POINTER(node->index),
                        GUINT_TO_POINTER(skeleton->joints->len));
    return lq_mat4_get_column(&joint.rest, 3);
}

LqSkeleton *lq_skeleton_new(const LqWorld *world, guint model) {
    LqSkeleton *skeleton = g_new(LqSkeleton, 1);
    *skeleton = (LqSkeleton){world, g_array_new(FALSE, FALSE, sizeof(LqJoint)),
                             g_hash_table_new(NULL, NULL)};
    LqBox bounds = LQ_BOX_EMPTY;
    for (guint node = 0; node < world->nodes.count; node++)
        if (world->nodes.items[node].model == model)
            bounds = lq_box_include(bounds, add_joint(skeleton, node));
    skeleton->extent = lq_box_is_empty(bounds) ? 0 : 2 * lq_box_get_radius(bounds);
    return skeleton;
}

void lq_skeleton_free(LqSkeleton *skeleton) {
    g_array_unref(skeleton->joints);
    g_hash_table_unref(skeleton->numbers);
    g_free(skeleton);
}

static const LqProperty *find_property(const LqNode *node, const char *channel) {
    const LqProperty *property = lq_node_find_property(node, channel);
    return property && property->animatable && property->type != LQ_TYPE_ENUM &&
                   !(node->matrix && lq_property_get_channel(property) <= LQ_CHANNEL_SCALE)
               ? property
               : NULL;
}

GArray *lq_skeleton_match(const LqSkeleton *skeleton, const LqAnimation *animation) {
    GArray *matches =
        g_array_sized_new(FALSE, FALSE, sizeof(LqJointCurve), animation->curves.count);
    LQ_EACH (curve, animation->curves) {
        LqJointCurve match = {lq_skeleton_find(skeleton, curve->node)};
        if (match.joint != LQ_NONE)
            match.property = find_property(
                &skeleton->world->nodes.items[lq_skeleton_get(skeleton, match.joint)->node],
                curve->channel);
        if (!match.property)
            continue;
        const LqKeyTimes *times = &animation->times.items[curve->times];
        match.curve = (LqCurve){times->ticks.count,
                                lq_property_count_numbers(match.property),
                                LQ_ANIMATION_TICKS_PER_SECOND,
                                (LqTick *)times->ticks.items,
                                (double *)curve->values.items,
                                (LqInterpolation *)times->spans.items,
                                NULL,
                                (double *)curve->slopes.items};
        if (curve->values.count == (gsize)match.curve.count * match.curve.width)
            g_array_append_val(matches, match);
    }
    return matches;
}
