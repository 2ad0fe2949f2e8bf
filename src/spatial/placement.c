#include "placement.h"

gboolean lq_node_is_within(const LqWorld *world, guint node, guint ancestor) {
    while (node != LQ_NONE && node > ancestor)
        node = world->nodes.items[node].parent;
    return node != LQ_NONE && node == ancestor;
}

static gboolean is_morphed(const LqScene *scene, const LqFrame *frame, guint node) {
    for (guint i = 0; i < scene->world->nodes.items[node].morph_count; i++)
        if (lq_frame_get_nodes(frame)[node].morph_weights[i] != 0)
            return TRUE;
    return FALSE;
}

/* Skinned vertices are measured from the first joint, so that floats hold them anywhere. */
static LqMat4 get_skin_origin(const LqSkin *skin, const LqFrame *frame) {
    LqTransform origin = LQ_TRANSFORM_IDENTITY;
    origin.translation =
        lq_mat4_get_column(&lq_frame_get_nodes(frame)[skin->joints.items[0]].world, 3);
    return lq_mat4_from_transform(&origin);
}

static void place(GArray *placements, const LqScene *scene, const LqFrame *frame,
                  const LqDrawable *drawable) {
    const LqMat4 *world = &lq_frame_get_nodes(frame)[drawable->node].world;
    LqPlacement placement = {drawable, *world, is_morphed(scene, frame, drawable->node)};
    if (drawable->skin != LQ_NONE) {
        placement.matrix = get_skin_origin(&scene->skins.items[drawable->skin], frame);
        placement.is_deformed = TRUE;
    }
    if (drawable->skin != LQ_NONE || drawable->instances.count == 0) {
        g_array_append_val(placements, placement);
        return;
    }
    LQ_EACH (instance, drawable->instances) {
        placement.matrix = lq_mat4_multiply(world, instance);
        g_array_append_val(placements, placement);
    }
}

GArray *lq_placements_list(const LqScene *scene, const LqFrame *frame, guint node) {
    GArray *placements = g_array_new(FALSE, FALSE, sizeof(LqPlacement));
    LQ_EACH (drawable, scene->drawables)
        if (lq_frame_get_nodes(frame)[drawable->node].visible &&
            (node == LQ_NONE || lq_node_is_within(scene->world, drawable->node, node)))
            place(placements, scene, frame, drawable);
    return placements;
}

static LqMat4 *new_joint_matrices(const LqSkin *skin, const LqFrame *frame, LqVec3 origin) {
    LqMat4 *matrices = g_new(LqMat4, skin->joints.count);
    for (guint i = 0; i < skin->joints.count; i++) {
        LqMat4 joint = lq_frame_get_nodes(frame)[skin->joints.items[i]].world;
        joint.m[12] -= origin.x;
        joint.m[13] -= origin.y;
        joint.m[14] -= origin.z;
        matrices[i] = lq_mat4_multiply(&joint, &skin->inverse_binds[i]);
    }
    return matrices;
}

static LqVec3 morph_vertex(const LqPrimitive *primitive, guint vertex, LqNumbers weights) {
    LqVec3 position = lq_vertex_read(primitive->positions, vertex);
    for (guint i = 0; i < MIN(weights.count, primitive->morph_targets.count); i++) {
        const float *offsets = primitive->morph_targets.items[i].positions;
        if (offsets)
            position = lq_vec3_add(
                position, lq_vec3_scale(lq_vertex_read(offsets, vertex), weights.items[i]));
    }
    return position;
}

static LqVec3 skin_vertex(const LqPrimitive *primitive, guint vertex, LqVec3 position,
                          const LqMat4 *joints) {
    LqVec3 sum = {0};
    gsize first = (gsize)vertex * primitive->influences;
    for (gsize i = first; i < first + primitive->influences; i++) {
        if (primitive->weights[i] == 0)
            continue;
        LqVec3 moved = lq_mat4_transform_point(&joints[primitive->joints[i]], position);
        sum = lq_vec3_add(sum, lq_vec3_scale(moved, primitive->weights[i]));
    }
    return sum;
}

void lq_placement_get_positions(const LqPlacement *placement, const LqScene *scene,
                                const LqFrame *frame, const LqPrimitive *primitive, float *out) {
    const LqDrawable *drawable = placement->drawable;
    LqNumbers weights = {lq_frame_get_nodes(frame)[drawable->node].morph_weights,
                         scene->world->nodes.items[drawable->node].morph_count};
    g_autofree LqMat4 *joints = NULL;
    if (drawable->skin != LQ_NONE && primitive->influences > 0)
        joints = new_joint_matrices(&scene->skins.items[drawable->skin], frame,
                                    lq_mat4_get_column(&placement->matrix, 3));
    for (guint vertex = 0; vertex < primitive->vertex_count; vertex++) {
        LqVec3 position = morph_vertex(primitive, vertex, weights);
        if (joints)
            position = skin_vertex(primitive, vertex, position, joints);
        *out++ = (float)position.x;
        *out++ = (float)position.y;
        *out++ = (float)position.z;
    }
}
