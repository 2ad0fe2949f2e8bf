#include "generator-context.h"

#include "eval/curve/cubic.h"

static LqMat4 get_parent_matrix(LqGenContext *work, LqTick tick) {
    guint node = work->binding->node;
    guint parent = node == LQ_NONE ? LQ_NONE : work->scene->world->nodes.items[node].parent;
    return parent == LQ_NONE ? LQ_MAT4_IDENTITY
                             : lq_frame_get_nodes(lq_gen_sample(work, tick))[parent].world;
}

gboolean lq_gen_set_range(LqGenContext *work, LqRange range, const LqParam *blamed) {
    if (range.end <= range.start)
        return lq_gen_fail(work, blamed, _("the move must end after it starts"));
    LqTick length = range.end - range.start;
    if (length / work->period > LQ_MAX_GENERATED_FRAMES || length > LQ_MAX_EXACT_TICK)
        return lq_gen_fail(work, blamed, _("a move is at most %d frames and 2^53 ticks long"),
                           LQ_MAX_GENERATED_FRAMES);
    work->range = range;
    work->to_world = get_parent_matrix(work, range.start);
    return lq_mat4_invert(&work->to_world, &work->to_local) ||
           lq_gen_fail(work, &lq_param_camera, _("its parent is scaled to nothing"));
}

gboolean lq_gen_set_range_from_times(LqGenContext *work, LqGenArguments times,
                                     const LqParam *blamed) {
    for (guint i = 1; i < times.count; i++)
        if (times.items[i].tick <= times.items[i - 1].tick)
            return lq_gen_fail(work, blamed, _("value %u is not later than value %u"), i + 1, i);
    return lq_gen_set_range(work, (LqRange){times.items->tick, times.items[times.count - 1].tick},
                            blamed);
}

double lq_gen_to_seconds(const LqGenContext *work, LqTick ticks) {
    return (double)ticks / (double)work->clock.ticks_per_second;
}

double lq_gen_to_frame(const LqGenContext *work, LqTick tick) {
    return lq_clock_time_to_frames(&work->clock, lq_time_from_tick(tick));
}

const LqTrack *lq_gen_find_track(const LqGenContext *work, LqChannel channel) {
    const LqTrack *track =
        lq_sequence_find_track_for(work->sequence, work->binding->id, lq_channels[channel].path);
    return track && !track->muted ? track : NULL;
}

static LqEasing get_easing(const LqGenContext *work) {
    const LqGenArgument *easing = lq_gen_get_arg(work, &lq_param_easing);
    return easing ? (LqEasing)easing->whole : LQ_EASING_LINEAR;
}

double lq_gen_get_progress(const LqGenContext *work, LqTick tick) {
    double part =
        (double)(tick - work->range.start) / (double)(work->range.end - work->range.start);
    return lq_cubic_at(lq_cubic_from_easing(get_easing(work)), part);
}

LqInterpolation lq_gen_get_interpolation(const LqGenContext *work) {
    static const LqInterpolation spans[] = {
        [LQ_EASING_LINEAR] = LQ_INTERPOLATION_LINEAR,
        [LQ_EASING_IN] = LQ_INTERPOLATION_EASE_IN,
        [LQ_EASING_OUT] = LQ_INTERPOLATION_EASE_OUT,
        [LQ_EASING_IN_OUT] = LQ_INTERPOLATION_EASE_IN_OUT,
    };
    return spans[get_easing(work)];
}

const LqFrame *lq_gen_sample(LqGenContext *work, LqTick tick) {
    if (!lq_frame_sample(work->frame, lq_time_from_tick(tick)) &&
        lq_problems_count_errors(work->problems) == 0)
        lq_gen_fail(work, NULL, _("A sub-sequence has no exact time at tick %" PRIu64), tick);
    return work->frame;
}

LqValue lq_gen_get_value(LqGenContext *work, LqChannel channel, LqTick tick) {
    LqValue value = {0};
    lq_frame_get_value(lq_gen_sample(work, tick), work->binding, lq_channels[channel].path, &value);
    return value;
}

LqView lq_gen_get_view(LqGenContext *work, LqTick tick) {
    const LqFrame *frame = lq_gen_sample(work, tick);
    if (work->binding->is_camera)
        return lq_frame_get_camera_view(frame, work->binding);
    LqMat4 world = lq_frame_get_world_matrix(frame, work->binding);
    return (LqView){lq_mat4_get_column(&world, 3), lq_mat4_get_rotation(&world), lq_default_lens};
}

LqBox lq_gen_get_bounds(LqGenContext *work) {
    LqBox box = lq_scene_get_bounds(work->scene, lq_gen_sample(work, work->range.start), LQ_NONE);
    return lq_box_is_empty(box) ? (LqBox){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}} : box;
}

LqValue lq_gen_local_position(const LqGenContext *work, LqVec3 position) {
    return lq_value_from_vec3(lq_mat4_transform_point(&work->to_local, position));
}

LqValue lq_gen_local_rotation(const LqGenContext *work, LqQuat rotation) {
    LqMat4 world = lq_mat4_from_transform(&(LqTransform){{0}, rotation, {1, 1, 1}});
    LqMat4 local = lq_mat4_multiply(&work->to_local, &world);
    return lq_value_from_quat(work->binding->node == LQ_NONE ? rotation
                                                             : lq_mat4_get_rotation(&local));
}

LqValue lq_gen_look_at(const LqGenContext *work, LqVec3 from, LqVec3 at) {
    return lq_gen_local_rotation(work, lq_quat_look(lq_vec3_sub(at, from), (LqVec3){0, 1, 0}));
}

LqKey *lq_gen_add_keys(LqGenContext *work, LqChannel channel, guint count) {
    g_assert(work->output_count < LQ_MAX_GENERATED_CHANNELS);
    LqKey *keys = lq_scratch_keep(work->scratch, g_new0(LqKey, count + 1));
    work->outputs[work->output_count++] = (LqChannelMotion){channel, {keys, count}};
    return keys;
}

void lq_gen_add_span(LqGenContext *work, LqChannel channel, LqValue from, LqValue to) {
    LqKey *keys = lq_gen_add_keys(work, channel, 2);
    keys[0] = (LqKey){work->range.start, from, .interpolation = lq_gen_get_interpolation(work)};
    keys[1] = (LqKey){work->range.end, to};
}

/* The two keys are locked to the rail, so that keys before and after it join up with it. */
void lq_gen_follow_rail(LqGenContext *work, LqChannel channel) {
    LqKey *keys = lq_gen_add_keys(work, channel, 2);
    keys[0].tick = work->range.start;
    keys[1].tick = work->range.end;
    work->outputs[work->output_count - 1].follows_rail = TRUE;
}
