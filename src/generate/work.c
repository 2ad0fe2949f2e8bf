#include "work.h"

#include "eval/cubic.h"

static LqMat4 get_parent_matrix(LqWork *work, LqTick tick) {
    guint node = work->binding->node;
    guint parent = node == LQ_NONE ? LQ_NONE : work->scene->world->nodes.items[node].parent;
    return parent == LQ_NONE ? LQ_MAT4_IDENTITY
                             : lq_frame_get_nodes(lq_work_sample(work, tick))[parent].world;
}

gboolean lq_work_set_range(LqWork *work, LqRange range, const LqParam *blamed) {
    if (range.end <= range.start)
        return lq_work_refuse(work, blamed, _("the move must end after it starts"));
    LqTick length = range.end - range.start;
    if (length / work->period > LQ_MAX_GENERATED_FRAMES || length > LQ_MAX_EXACT_TICK)
        return lq_work_refuse(work, blamed, _("a move is at most %d frames and 2^53 ticks long"),
                              LQ_MAX_GENERATED_FRAMES);
    work->range = range;
    work->to_world = get_parent_matrix(work, range.start);
    return lq_mat4_invert(&work->to_world, &work->to_local) ||
           lq_work_refuse(work, &lq_param_camera, _("its parent is scaled to nothing"));
}

double lq_work_count_seconds(const LqWork *work, LqTick ticks) {
    return (double)ticks / (double)work->clock.ticks_per_second;
}

static LqEasing get_easing(const LqWork *work) {
    const LqParsed *easing = lq_work_get(work, &lq_param_easing);
    return easing ? (LqEasing)easing->whole : LQ_EASING_LINEAR;
}

double lq_work_get_progress(const LqWork *work, LqTick tick) {
    double part =
        (double)(tick - work->range.start) / (double)(work->range.end - work->range.start);
    return lq_cubic_at(lq_cubic_from_easing(get_easing(work)), part);
}

LqInterpolation lq_work_get_eased_span(const LqWork *work) {
    static const LqInterpolation spans[] = {
        [LQ_EASING_LINEAR] = LQ_INTERPOLATION_LINEAR,
        [LQ_EASING_IN] = LQ_INTERPOLATION_EASE_IN,
        [LQ_EASING_OUT] = LQ_INTERPOLATION_EASE_OUT,
        [LQ_EASING_IN_OUT] = LQ_INTERPOLATION_EASE_IN_OUT,
    };
    return spans[get_easing(work)];
}

const LqFrame *lq_work_sample(LqWork *work, LqTick tick) {
    if (!lq_frame_sample(work->frame, lq_time_from_tick(tick)) &&
        lq_problems_count_errors(work->problems) == 0)
        lq_work_refuse(work, NULL, _("A sub-sequence has no exact time at tick %" PRIu64), tick);
    return work->frame;
}

LqValue lq_work_get_value(LqWork *work, const char *channel, LqTick tick) {
    LqValue value = {0};
    lq_frame_get_value(lq_work_sample(work, tick), work->binding, channel, &value);
    return value;
}

LqView lq_work_get_view(LqWork *work, LqTick tick) {
    const LqFrame *frame = lq_work_sample(work, tick);
    if (work->binding->is_camera)
        return lq_frame_get_camera_view(frame, work->binding);
    LqMat4 world = lq_frame_get_world_matrix(frame, work->binding);
    return (LqView){lq_mat4_get_column(&world, 3), lq_mat4_get_rotation(&world), lq_default_lens};
}

LqBox lq_work_get_bounds(LqWork *work) {
    LqBox box = lq_scene_get_bounds(work->scene, lq_work_sample(work, work->range.start), LQ_NONE);
    return lq_box_is_empty(box) ? (LqBox){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}} : box;
}

LqValue lq_work_place(const LqWork *work, LqVec3 position) {
    return lq_value_from_vec3(lq_mat4_transform_point(&work->to_local, position));
}

LqValue lq_work_orient(const LqWork *work, LqQuat rotation) {
    LqMat4 world = lq_mat4_from_transform(&(LqTransform){{0}, rotation, {1, 1, 1}});
    LqMat4 local = lq_mat4_multiply(&work->to_local, &world);
    return lq_value_from_quat(work->binding->node == LQ_NONE ? rotation
                                                             : lq_mat4_get_rotation(&local));
}

LqValue lq_work_look(const LqWork *work, LqVec3 from, LqVec3 at) {
    return lq_work_orient(work, lq_quat_look(lq_vec3_sub(at, from), (LqVec3){0, 1, 0}));
}

LqKey *lq_work_add_keys(LqWork *work, const char *channel, guint count) {
    g_assert(work->output_count < LQ_MAX_OUTPUTS);
    LqKey *keys = lq_scratch_keep(work->scratch, g_new0(LqKey, count + 1));
    work->outputs[work->output_count++] = (LqOutput){channel, {keys, count}};
    return keys;
}

void lq_work_add_span(LqWork *work, const char *channel, LqValue from, LqValue to) {
    LqKey *keys = lq_work_add_keys(work, channel, 2);
    keys[0] = (LqKey){work->range.start, from, .interpolation = lq_work_get_eased_span(work)};
    keys[1] = (LqKey){work->range.end, to};
}

/* The two keys are locked to the rail, so that keys before and after it join up with it. */
void lq_work_follow_rail(LqWork *work, const char *channel) {
    LqKey *keys = lq_work_add_keys(work, channel, 2);
    keys[0].tick = work->range.start;
    keys[1].tick = work->range.end;
    work->outputs[work->output_count - 1].follows_rail = TRUE;
}
