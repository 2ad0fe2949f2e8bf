/* From a frame's numbers to the state of each node and camera: aims, parents, and what children
 * inherit. */
#include "eval/frame-private.h"

static const LqNodeState *get_parent(const LqFrame *frame, const LqNode *node) {
    return node && node->parent != LQ_NONE ? &frame->poses[node->parent] : NULL;
}

/* Without its scale. */
static LqMat4 get_rigid_matrix(const LqMat4 *matrix) {
    return lq_mat4_from_transform(
        &(LqTransform){lq_mat4_get_column(matrix, 3), lq_mat4_get_rotation(matrix), {1, 1, 1}});
}

/* FALSE, with `out` left alone, if the pose has no parent. */
static gboolean find_parent_matrix(const LqFrame *frame, guint pose, LqMat4 *out) {
    const LqPlan *plan = frame->plan;
    guint target = lq_plan_find_target(plan, pose);
    const LqPlanAttachment *attachment =
        target == LQ_NONE ? NULL : frame->targets[target].attachment;
    const LqNodeState *parent =
        get_parent(frame, pose < plan->world->nodes.count ? &plan->world->nodes.items[pose] : NULL);
    if (attachment && attachment->lag > 0)
        *out = frame->lagged[attachment - lq_plan_get_attachment(plan, 0)];
    else if (attachment)
        *out = get_rigid_matrix(&frame->poses[lq_plan_get_pose(plan, attachment->parent)].world);
    else if (parent)
        *out = parent->world;
    return attachment || parent;
}

LqMat4 lq_frame_get_parent_matrix(const LqFrame *frame, const LqPlanBinding *binding, guint node) {
    LqMat4 parent = LQ_MAT4_IDENTITY;
    if (binding || node != LQ_NONE)
        find_parent_matrix(frame, binding ? lq_plan_get_pose(frame->plan, binding) : node, &parent);
    return parent;
}

/* Needs only the target's parent to be posed, so that two things can aim at each other. */
static LqVec3 get_origin(const LqFrame *frame, guint target) {
    LqVec3 local = lq_block_get_vec3(lq_frame_get_block(frame, target), LQ_SLOT_TRANSLATION);
    LqMat4 parent;
    return find_parent_matrix(frame, lq_plan_get_target(frame->plan, target)->pose, &parent)
               ? lq_mat4_transform_point(&parent, local)
               : local;
}

static LqVec3 get_aim_point(const LqFrame *frame, const LqChannelWriter *writer) {
    const LqAim *aim = writer->track->aim;
    if (lq_vec3_length(aim->offset) == 0)
        return get_origin(frame, writer->aim->target);
    LqMat4 world = lq_frame_get_world_matrix(frame, writer->aim);
    if (aim->offset_units == LQ_OFFSET_METRES)
        world = get_rigid_matrix(&world);
    return lq_mat4_transform_point(&world, aim->offset);
}

/* The plane of focus stays beyond the near plane, even if the target is behind the camera. */
void lq_frame_focus(LqFrame *frame, guint target) {
    const LqChannelWriter *writer = frame->targets[target].focus;
    LqView view = lq_frame_get_camera_view(frame, writer->binding);
    double depth = lq_vec3_dot(lq_vec3_sub(get_aim_point(frame, writer), view.translation),
                               lq_view_get_forward(&view));
    frame->numbers[writer->slot] = fmin(fmax(depth, view.lens.near), LQ_MAX_MAGNITUDE);
}

/* Where the target is at the same point, the base rotation stays. */
static void apply_aim(LqFrame *frame, guint target) {
    const LqTargetState *state = &frame->targets[target];
    LqVec3 forward = lq_vec3_sub(get_aim_point(frame, state->aim), get_origin(frame, target));
    LqMat4 parent, to_parent = LQ_MAT4_IDENTITY;
    if (lq_vec3_length(forward) == 0 ||
        (find_parent_matrix(frame, lq_plan_get_target(frame->plan, target)->pose, &parent) &&
         !lq_mat4_invert(&parent, &to_parent)))
        return;
    LqQuat look = lq_quat_look(lq_mat4_transform_direction(&to_parent, forward),
                               lq_mat4_get_column(&to_parent, 1));
    LqQuat rotation = lq_quat_roll_and_turn(look, state->roll, state->aim->track->aim->heading);
    if (state->aim->track->aim->axes == LQ_AXES_MODEL)
        rotation = lq_quat_multiply(rotation, state->aim->rest);
    memcpy(frame->numbers + state->aim->slot, &rotation, sizeof rotation);
}

/* Whichever of the field of view and the focal length was written gives the other. */
static void update_focal_length(double *block, const LqChannelSet *written) {
    LqLens lens = {.fov_y = block[LQ_SLOT_FOV_Y], .sensor = (guint)block[LQ_SLOT_SENSOR]};
    if (lq_channels_have(written, LQ_CHANNEL_FOCAL_LENGTH))
        block[LQ_SLOT_FOV_Y] = lq_sensor_get_fov_y(lens.sensor, block[LQ_SLOT_FOCAL_LENGTH]);
    else
        block[LQ_SLOT_FOCAL_LENGTH] = lq_lens_get_focal_length(&lens);
}

static void load_factors(const double *block, const LqChannelSet *written, LqNodeState *state) {
    LqMaterialFactors *out = &state->factors;
#define LOAD_IF_WRITTEN(name, ...)                                                                 \
    if (lq_channels_have(written, LQ_CHANNEL_##name)) {                                            \
        lq_channels_add(&state->overridden, LQ_CHANNEL_##name);                                    \
        LQ_LOAD_CHANNEL(name, __VA_ARGS__)                                                         \
    }
    LQ_MATERIAL_ROWS(LOAD_IF_WRITTEN, LQ_SKIP_CHANNEL)
}

LqMaterialFactors lq_node_state_apply_factors(const LqNodeState *state, LqMaterialFactors factors) {
#define COPY_IF_REPLACED(name, member, ...)                                                        \
    if (lq_channels_have(&state->overridden, LQ_CHANNEL_##name))                                   \
        factors.member = state->factors.member;
    LQ_MATERIAL_ROWS(COPY_IF_REPLACED, LQ_SKIP_CHANNEL)
    return factors;
}

static void load_light(const double *block, LqLight *out) {
    LQ_LIGHT_ROWS(LQ_LOAD_CHANNEL, LQ_LOAD_CHANNEL)
    out->outer_cone = fmin(out->outer_cone, G_PI_2);
    out->inner_cone = fmin(out->inner_cone, out->outer_cone);
}

/* Each of these two fills `out` in the parent's space. */

static void pose_target(LqFrame *frame, guint target, const LqNode *node, LqNodeState *out) {
    double *block = lq_frame_get_block(frame, target);
    if (frame->targets[target].aim)
        apply_aim(frame, target);
    if (!node || node->lens)
        update_focal_length(block, &frame->targets[target].written);
    if (node && node->light)
        load_light(block, &out->light);
    LqTransform local = lq_block_get_transform(block);
    out->world = node && node->matrix ? *node->matrix : lq_mat4_from_transform(&local);
    out->properties = block + LQ_SLOT_DECLARED;
    load_factors(block, &frame->targets[target].written, out);
    LQ_OBJECT_ROWS(LQ_LOAD_CHANNEL, LQ_SKIP_CHANNEL)
}

/* `block` is a joint's, or NULL. */
static void pose_unbound(const LqNode *node, const double *block, LqNodeState *out) {
    if (block) {
        LqTransform local = lq_block_get_transform(block);
        out->world = lq_mat4_from_transform(&local);
    } else {
        out->world = lq_node_get_local_matrix(node);
    }
#define COPY(name, member, ...) out->member = node->member;
    LQ_OBJECT_ROWS(COPY, LQ_SKIP_CHANNEL)
}

static void inherit_factors(const LqFrame *frame, const LqNode *node, LqNodeState *state) {
    const LqWorld *world = frame->plan->world;
    guint model_root =
        node && node->model != LQ_NONE ? world->models.items[node->model].object : LQ_NONE;
    state->overridden =
        model_root != LQ_NONE ? frame->poses[model_root].overridden : (LqChannelSet){0};
    state->factors =
        model_root != LQ_NONE ? frame->poses[model_root].factors : (LqMaterialFactors){0};
}

void lq_frame_pose(LqFrame *frame, guint pose) {
    const LqWorld *world = frame->plan->world;
    const LqNode *node = pose < world->nodes.count ? &world->nodes.items[pose] : NULL;
    LqNodeState *state = &frame->poses[pose];
    guint target = lq_plan_find_target(frame->plan, pose);
    inherit_factors(frame, node, state);
    if (node && node->light)
        state->light = *node->light;
    if (node && target == LQ_NONE)
        pose_unbound(node, NULL, state);
    else if (node && lq_plan_get_target(frame->plan, target)->is_joint)
        pose_unbound(node, lq_frame_get_block(frame, target), state);
    else
        pose_target(frame, target, node, state);

    LqMat4 parent;
    if (find_parent_matrix(frame, pose, &parent))
        state->world = lq_mat4_multiply(&parent, &state->world);
    if (get_parent(frame, node))
        state->visible = state->visible && get_parent(frame, node)->visible;
}
