/* From a frame's numbers to the state of each body: aims, parents, and what children inherit. */
#include "eval/frame-private.h"

#define BIT(channel) (1U << LQ_CHANNEL_##channel)
#define MATERIAL_BITS                                                                              \
    (BIT(BASE_COLOR) | BIT(EMISSIVE) | BIT(OPACITY) | BIT(METALLIC) | BIT(ROUGHNESS))

static const LqNodeState *get_parent(const LqFrame *frame, const LqNode *node) {
    return node && node->parent != LQ_NONE ? &frame->bodies[node->parent] : NULL;
}

/* Needs only the target's parent to be posed, so that two things can aim at each other. */
static LqVec3 get_origin(const LqFrame *frame, guint target) {
    const LqNodeState *parent = get_parent(frame, lq_plan_get_target(frame->plan, target)->node);
    LqVec3 local = lq_block_get_vec3(lq_frame_get_block(frame, target), LQ_CHANNEL_TRANSLATION);
    return parent ? lq_mat4_transform_point(&parent->world, local) : local;
}

static LqVec3 get_aim_point(const LqFrame *frame, const LqChannelWriter *writer) {
    LqVec3 offset = writer->track->aim->offset;
    if (lq_vec3_length(offset) == 0)
        return get_origin(frame, writer->aim->target);
    LqMat4 world = lq_frame_get_world_matrix(frame, writer->aim);
    return lq_mat4_transform_point(&world, offset);
}

/* With no direction to look in, the base rotation stays. */
static void apply_aim(LqFrame *frame, guint target) {
    const LqTargetState *state = &frame->targets[target];
    const LqNodeState *parent = get_parent(frame, lq_plan_get_target(frame->plan, target)->node);
    LqVec3 forward = lq_vec3_sub(get_aim_point(frame, state->aim), get_origin(frame, target));
    LqMat4 to_parent = LQ_MAT4_IDENTITY;
    if (lq_vec3_length(forward) == 0 || (parent && !lq_mat4_invert(&parent->world, &to_parent)))
        return;
    LqQuat look = lq_quat_look(lq_mat4_transform_direction(&to_parent, forward),
                               lq_mat4_get_column(&to_parent, 1));
    LqQuat rotation =
        lq_quat_multiply(look, lq_quat_from_axis_angle((LqVec3){0, 0, 1}, state->roll));
    memcpy(frame->numbers + state->aim->slot, &rotation, sizeof rotation);
}

/* Whichever of the two views of the angle was written gives the other. */
static void settle_lens(double *block, guint32 written) {
    double *fov_y = &block[lq_channel_slots[LQ_CHANNEL_FOV_Y]];
    double *focal_length = &block[lq_channel_slots[LQ_CHANNEL_FOCAL_LENGTH]];
    LqLens lens = lq_block_get_lens(block);
    if (written & BIT(FOCAL_LENGTH))
        *fov_y = lq_sensor_get_fov_y(lens.sensor, *focal_length);
    else
        *focal_length = lq_lens_get_focal_length(&lens);
}

static void replace_factors(LqNodeState *state, const double *block, guint32 written) {
    state->replaced |= written & MATERIAL_BITS;
    if (written & BIT(BASE_COLOR))
        state->factors.base_color = lq_block_get_vec3(block, LQ_CHANNEL_BASE_COLOR);
    if (written & BIT(EMISSIVE))
        state->factors.emissive = lq_block_get_vec3(block, LQ_CHANNEL_EMISSIVE);
    if (written & BIT(OPACITY))
        state->factors.opacity = lq_block_get_number(block, LQ_CHANNEL_OPACITY);
    if (written & BIT(METALLIC))
        state->factors.metallic = lq_block_get_number(block, LQ_CHANNEL_METALLIC);
    if (written & BIT(ROUGHNESS))
        state->factors.roughness = lq_block_get_number(block, LQ_CHANNEL_ROUGHNESS);
}

/* Each of these two gives `state` all but what its parent adds. */

static void pose_target(LqFrame *frame, guint target, const LqNode *node, LqNodeState *state) {
    double *block = lq_frame_get_block(frame, target);
    if (frame->targets[target].aim)
        apply_aim(frame, target);
    if (!node || node->lens)
        settle_lens(block, frame->targets[target].written);
    LqTransform local = lq_block_get_transform(block);
    state->world = node && node->matrix ? *node->matrix : lq_mat4_from_transform(&local);
    state->visible = lq_block_get_number(block, LQ_CHANNEL_VISIBLE) != 0;
    state->light_color = lq_block_get_vec3(block, LQ_CHANNEL_LIGHT_COLOR);
    state->light_intensity = lq_block_get_number(block, LQ_CHANNEL_LIGHT_INTENSITY);
    state->morph_weights = block + lq_channel_slots[LQ_CHANNEL_COUNT];
    replace_factors(state, block, frame->targets[target].written);
}

static void pose_plain(const LqNode *node, LqNodeState *state) {
    state->world = lq_node_get_local_matrix(node);
    state->visible = node->visible;
    if (node->light) {
        state->light_color = node->light->color;
        state->light_intensity = node->light->intensity;
    }
}

static void inherit_factors(const LqFrame *frame, const LqNode *node, LqNodeState *state) {
    const LqWorld *world = frame->plan->world;
    guint placer =
        node && node->model != LQ_NONE ? world->models.items[node->model].object : LQ_NONE;
    state->replaced = placer != LQ_NONE ? frame->bodies[placer].replaced : 0;
    state->factors = state->replaced ? frame->bodies[placer].factors : (LqMaterialFactors){0};
}

void lq_frame_pose(LqFrame *frame, guint body) {
    const LqWorld *world = frame->plan->world;
    const LqNode *node = body < world->nodes.count ? &world->nodes.items[body] : NULL;
    LqNodeState *state = &frame->bodies[body];
    guint target = frame->plan->body_targets[body];
    inherit_factors(frame, node, state);
    if (node && target == LQ_NONE)
        pose_plain(node, state);
    else
        pose_target(frame, target, node, state);
    const LqNodeState *parent = get_parent(frame, node);
    if (parent) {
        state->world = lq_mat4_multiply(&parent->world, &state->world);
        state->visible = state->visible && parent->visible;
    }
}
