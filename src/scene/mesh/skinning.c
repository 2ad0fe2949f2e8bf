#include "skinning.h"

#include "dual-quaternion.h"
#include "float-arrays.h"

typedef struct {
    float *positions, *normals, *tangents;
} VertexArrays;

void lq_posed_vertices_clear(LqPosedVertices *pose) {
    g_free(pose->storage);
    *pose = (LqPosedVertices){0};
}

static gboolean is_skinned(const LqPrimitive *primitive, const LqDrawable *drawable) {
    return drawable->skin != LQ_NONE && primitive->influences > 0;
}

gboolean lq_primitive_deforms(const LqPrimitive *primitive, const LqDrawable *drawable) {
    return primitive->morph_targets.count > 0 || is_skinned(primitive, drawable);
}

static float *copy_or_null(float *to, const float *from, gsize count) {
    return from ? memcpy(to, from, count * sizeof(float)) : NULL;
}

static VertexArrays copy_vertices(const LqPrimitive *primitive, LqPosedVertices *pose) {
    gsize count = primitive->vertex_count;
    pose->storage = g_renew(float, pose->storage, count * 10);
    return (VertexArrays){memcpy(pose->storage, primitive->positions, count * 3 * sizeof(float)),
                          copy_or_null(pose->storage + count * 3, primitive->normals, count * 3),
                          copy_or_null(pose->storage + count * 6, primitive->tangents, count * 4)};
}

static void add_offsets(float *to, gsize width, const float *offsets, gsize count, float weight) {
    if (!to || !offsets)
        return;
    for (gsize i = 0; i < count; i++)
        for (gsize part = 0; part < 3; part++)
            to[i * width + part] += weight * offsets[i * 3 + part];
}

static void morph(const LqPrimitive *primitive, const double *weights,
                  const VertexArrays *vertices) {
    for (guint i = 0; i < primitive->morph_targets.count; i++) {
        const LqMorphTarget *target = &primitive->morph_targets.items[i];
        float weight = (float)weights[i];
        if (weight == 0)
            continue;
        add_offsets(vertices->positions, 3, target->positions, primitive->vertex_count, weight);
        add_offsets(vertices->normals, 3, target->normals, primitive->vertex_count, weight);
        add_offsets(vertices->tangents, 4, target->tangents, primitive->vertex_count, weight);
    }
}

gboolean lq_primitive_morphs_surface(const LqPrimitive *primitive) {
    gboolean morphs = FALSE;
    LQ_EACH (target, primitive->morph_targets)
        for (guint set = 0; set < LQ_UV_SETS; set++)
            morphs |= target->colors || target->uvs[set];
    return morphs;
}

static void add_all(float *to, const float *offsets, gsize count, double weight) {
    for (gsize i = 0; offsets && weight != 0 && i < count; i++)
        to[i] += (float)weight * offsets[i];
}

void lq_primitive_morph_surface(const LqPrimitive *primitive, const double *weights, float *storage,
                                LqPrimitive *posed) {
    gsize count = primitive->vertex_count;
    const LqMorphTarget *targets = primitive->morph_targets.items;
    *posed = *primitive;
    for (gsize set = 0; set < LQ_UV_SETS; set++, storage += 2 * count) {
        posed->uvs[set] = copy_or_null(storage, primitive->uvs[set], 2 * count);
        for (guint i = 0; i < primitive->morph_targets.count; i++)
            add_all(storage, targets[i].uvs[set], 2 * count, weights[i]);
    }
    posed->colors = copy_or_null(storage, primitive->colors, 4 * count);
    for (guint i = 0; i < primitive->morph_targets.count; i++)
        add_all(storage, targets[i].colors, 4 * count, weights[i]);
    for (gsize i = 0; posed->colors && i < 4 * count; i++)
        storage[i] = CLAMP(storage[i], 0, 1);
}

/* The skin's first joint is the origin. A mirrored node stays mirrored in the placement, because
 * that is what tells a renderer which side of a triangle is its front. */
static LqMat4 place_skin(const LqSkin *skin, const LqNodeState *nodes, guint node) {
    return lq_mat4_from_transform(&(LqTransform){
        lq_mat4_get_column(&nodes[skin->joints.items[0]].world, 3),
        LQ_QUAT_IDENTITY,
        {lq_mat4_determinant(&nodes[node].world) < 0 ? -1 : 1, 1, 1},
    });
}

static LqMat4 *pose_joints(const LqSkin *skin, const LqNodeState *nodes, const LqMat4 *placement) {
    LqMat4 to_placement = LQ_MAT4_IDENTITY;
    lq_mat4_invert(placement, &to_placement);
    LqMat4 *joints = g_new(LqMat4, skin->joints.count);
    for (guint i = 0; i < skin->joints.count; i++) {
        LqMat4 joint = lq_mat4_multiply(&to_placement, &nodes[skin->joints.items[i]].world);
        joints[i] = lq_mat4_multiply(&joint, &skin->inverse_binds[i]);
    }
    return joints;
}

static LqMat4 blend_joints(const LqPrimitive *primitive, const LqMat4 *joints, gsize vertex) {
    LqMat4 blend = {{0}};
    for (gsize i = vertex * primitive->influences; i < (vertex + 1) * primitive->influences; i++)
        if (primitive->weights[i] > 0)
            for (int part = 0; part < 16; part++)
                blend.m[part] += primitive->weights[i] * joints[primitive->joints[i]].m[part];
    return blend;
}

static void mix_in_dual(const LqPrimitive *primitive, const LqDualJoint *joints, gsize vertex,
                        LqMat4 *blend) {
    LqDualJoint sum = {0};
    for (gsize i = vertex * primitive->influences; i < (vertex + 1) * primitive->influences; i++)
        if (primitive->weights[i] > 0)
            lq_dual_joint_add(&sum, &joints[primitive->joints[i]], primitive->weights[i]);
    LqMat4 dual = lq_dual_joint_to_matrix(&sum);
    for (int part = 0; part < 16; part++)
        blend->m[part] =
            lq_lerp(blend->m[part], dual.m[part], MIN(primitive->dual_shares[vertex], 1));
}

/* By the inverse transpose, up to a positive factor. */
static LqVec3 transform_normal(const LqMat4 *matrix, LqVec3 normal) {
    LqVec3 x = lq_mat4_get_column(matrix, 0), y = lq_mat4_get_column(matrix, 1);
    LqVec3 z = lq_mat4_get_column(matrix, 2), yz = lq_vec3_cross(y, z);
    LqVec3 sum = lq_vec3_add(lq_vec3_scale(yz, normal.x),
                             lq_vec3_add(lq_vec3_scale(lq_vec3_cross(z, x), normal.y),
                                         lq_vec3_scale(lq_vec3_cross(x, y), normal.z)));
    return lq_vec3_normalize(lq_vec3_scale(sum, copysign(1, lq_vec3_dot(x, yz))));
}

static void apply_skin(const LqPrimitive *primitive, const LqMat4 *joints, guint count,
                       const VertexArrays *vertices) {
    g_autofree LqDualJoint *duals = primitive->dual_shares ? g_new(LqDualJoint, count) : NULL;
    for (guint i = 0; duals && i < count; i++)
        duals[i] = lq_dual_joint_from_matrix(&joints[i]);
    for (gsize i = 0; i < primitive->vertex_count; i++) {
        LqMat4 blend = blend_joints(primitive, joints, i);
        if (duals && primitive->dual_shares[i] > 0)
            mix_in_dual(primitive, duals, i, &blend);
        lq_floats_set(vertices->positions, i, 3,
                      lq_mat4_transform_point(&blend, lq_floats_get(vertices->positions, i, 3)));
        if (vertices->normals)
            lq_floats_set(vertices->normals, i, 3,
                          transform_normal(&blend, lq_floats_get(vertices->normals, i, 3)));
        if (vertices->tangents)
            lq_floats_set(
                vertices->tangents, i, 4,
                lq_mat4_transform_direction(&blend, lq_floats_get(vertices->tangents, i, 4)));
    }
}

/* A direction that has collapsed falls back to its value at rest. */
static void normalize(float *directions, const float *at_rest, gsize width, gsize count) {
    for (gsize i = 0; directions && i < count; i++) {
        LqVec3 direction = lq_floats_get(directions, i, width);
        lq_floats_set(directions, i, width,
                      lq_vec3_length(direction) > 0 ? lq_vec3_normalize(direction)
                                                    : lq_floats_get(at_rest, i, width));
    }
}

void lq_primitive_pose(const LqPrimitive *primitive, const LqDrawable *drawable,
                       const LqScene *scene, const LqFrame *frame, LqPosedVertices *pose) {
    const LqNodeState *nodes = lq_frame_get_nodes(frame);
    *pose = (LqPosedVertices){nodes[drawable->node].world, primitive->positions, primitive->normals,
                              primitive->tangents,         primitive->bounds,    pose->storage};
    if (!lq_primitive_deforms(primitive, drawable))
        return;
    VertexArrays vertices = copy_vertices(primitive, pose);
    morph(primitive, nodes[drawable->node].properties, &vertices);
    if (is_skinned(primitive, drawable)) {
        const LqSkin *skin = &scene->skins.items[drawable->skin];
        pose->placement = place_skin(skin, nodes, drawable->node);
        g_autofree LqMat4 *joints = pose_joints(skin, nodes, &pose->placement);
        apply_skin(primitive, joints, skin->joints.count, &vertices);
    }
    normalize(vertices.normals, primitive->normals, 3, primitive->vertex_count);
    normalize(vertices.tangents, primitive->tangents, 4, primitive->vertex_count);
    pose->positions = vertices.positions;
    pose->normals = vertices.normals;
    pose->tangents = vertices.tangents;
    pose->bounds = lq_floats_get_bounds(vertices.positions, primitive->vertex_count);
}

static LqBox place_bounds(const LqPosedVertices *pose, const LqDrawable *drawable) {
    if (drawable->instances.count == 0)
        return lq_box_transform(pose->bounds, &pose->placement);
    LqBox box = LQ_BOX_EMPTY;
    LQ_EACH (instance, drawable->instances) {
        LqMat4 matrix = lq_mat4_multiply(&pose->placement, instance);
        box = lq_box_union(box, lq_box_transform(pose->bounds, &matrix));
    }
    return box;
}

LqBox lq_scene_get_bounds(const LqScene *scene, const LqFrame *frame, guint node) {
    const LqNodeState *nodes = lq_frame_get_nodes(frame);
    LqBox box = LQ_BOX_EMPTY;
    g_auto(LqPosedVertices) pose = {0};
    LQ_EACH (drawable, scene->drawables) {
        if (!nodes[drawable->node].visible ||
            (node != LQ_NONE && !lq_node_is_within(scene->world, drawable->node, node)))
            continue;
        LQ_EACH (primitive, scene->meshes.items[drawable->mesh].primitives) {
            lq_primitive_pose(primitive, drawable, scene, frame, &pose);
            box = lq_box_union(box, place_bounds(&pose, drawable));
        }
    }
    return box;
}
