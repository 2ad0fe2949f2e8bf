#include "generator-context.h"

#include "edit/timebase.h"
#include "eval/curve/cubic.h"

gboolean lq_gen_set_range(LqGenContext *ctx, LqRange range, const LqGenParam *blamed) {
    if (range.end <= range.start)
        return lq_gen_fail(ctx, blamed, _("the move must end after it starts"));
    LqTick length = range.end - range.start;
    if (length / ctx->period > LQ_MAX_GENERATED_FRAMES || length > LQ_MAX_EXACT_TICK)
        return lq_gen_fail(ctx, blamed, _("a move is at most %d frames and 2^53 ticks long"),
                           LQ_MAX_GENERATED_FRAMES);
    ctx->range = range;
    ctx->to_world =
        lq_frame_get_parent_matrix(lq_gen_sample(ctx, range.start), ctx->binding, LQ_NONE);
    return lq_mat4_invert(&ctx->to_world, &ctx->to_local) ||
           lq_gen_fail(ctx, &lq_param_camera, _("its parent has a scale of zero"));
}

gboolean lq_gen_set_range_from_times(LqGenContext *ctx, LqGenArguments times,
                                     const LqGenParam *blamed) {
    for (guint i = 1; i < times.count; i++)
        if (times.items[i].tick <= times.items[i - 1].tick)
            return lq_gen_fail(ctx, blamed, _("value %u is not later than value %u"), i + 1, i);
    return lq_gen_set_range(ctx, (LqRange){times.items->tick, times.items[times.count - 1].tick},
                            blamed);
}

double lq_gen_to_seconds(const LqGenContext *ctx, LqTick ticks) {
    return (double)ticks / (double)ctx->clock.ticks_per_second;
}

double lq_gen_to_frame(const LqGenContext *ctx, LqTick tick) {
    return lq_clock_time_to_frames(&ctx->clock, lq_time_from_tick(tick));
}

const LqTrack *lq_gen_find_track(const LqGenContext *ctx, LqChannel channel) {
    const LqTrack *track =
        lq_sequence_find_track_for(ctx->sequence, ctx->binding->id, lq_channels[channel].path);
    return track && !track->muted ? track : NULL;
}

static LqEasing get_easing(const LqGenContext *ctx) {
    const LqGenArgument *easing = lq_gen_get_arg(ctx, &lq_param_easing);
    return easing ? (LqEasing)easing->whole : LQ_EASING_LINEAR;
}

double lq_gen_get_progress(const LqGenContext *ctx, LqTick tick) {
    double u = (double)(tick - ctx->range.start) / (double)(ctx->range.end - ctx->range.start);
    return lq_cubic_at(lq_cubic_from_easing(get_easing(ctx)), u);
}

LqInterpolation lq_gen_get_interpolation(const LqGenContext *ctx) {
    static const LqInterpolation interpolations[] = {
        [LQ_EASING_LINEAR] = LQ_INTERPOLATION_LINEAR,
        [LQ_EASING_IN] = LQ_INTERPOLATION_EASE_IN,
        [LQ_EASING_OUT] = LQ_INTERPOLATION_EASE_OUT,
        [LQ_EASING_IN_OUT] = LQ_INTERPOLATION_EASE_IN_OUT,
    };
    return interpolations[get_easing(ctx)];
}

const LqFrame *lq_gen_sample(LqGenContext *ctx, LqTick tick) {
    if (!lq_frame_sample(ctx->frame, lq_time_from_tick(tick)) &&
        lq_problems_count_errors(ctx->problems) == 0)
        lq_gen_fail(ctx, NULL, _("A sub-sequence has no exact time at %s"),
                    lq_name_time(ctx->problems, ctx->sequence, tick));
    return ctx->frame;
}

LqValue lq_gen_get_value(LqGenContext *ctx, LqChannel channel, LqTick tick) {
    LqValue value = {0};
    lq_frame_get_value(lq_gen_sample(ctx, tick), ctx->binding, lq_channels[channel].path, &value);
    return value;
}

LqView lq_gen_get_view(LqGenContext *ctx, LqTick tick) {
    const LqFrame *frame = lq_gen_sample(ctx, tick);
    if (ctx->binding->is_camera)
        return lq_frame_get_camera_view(frame, ctx->binding);
    LqMat4 world = lq_frame_get_world_matrix(frame, ctx->binding);
    return (LqView){lq_mat4_get_column(&world, 3), lq_mat4_get_rotation(&world), lq_default_lens};
}

LqBox lq_gen_get_bounds(LqGenContext *ctx) {
    LqBox box = lq_scene_get_bounds(ctx->scene, lq_gen_sample(ctx, ctx->range.start), LQ_NONE);
    return lq_box_is_empty(box) ? (LqBox){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}} : box;
}

LqValue lq_gen_local_position(const LqGenContext *ctx, LqVec3 position) {
    return lq_value_from_vec3(lq_mat4_transform_point(&ctx->to_local, position));
}

LqValue lq_gen_local_rotation(const LqGenContext *ctx, LqQuat rotation) {
    LqMat4 world = lq_mat4_from_transform(&(LqTransform){{0}, rotation, {1, 1, 1}});
    LqMat4 local = lq_mat4_multiply(&ctx->to_local, &world);
    return lq_value_from_quat(ctx->binding->node == LQ_NONE &&
                                      lq_mat4_equal(&ctx->to_local, &LQ_MAT4_IDENTITY)
                                  ? rotation
                                  : lq_mat4_get_rotation(&local));
}

LqKey *lq_gen_add_keys(LqGenContext *ctx, LqChannel channel, guint count) {
    g_assert(ctx->output_count < LQ_MAX_GENERATED_CHANNELS);
    LqKey *keys = lq_scratch_keep(ctx->scratch, g_new0(LqKey, count + 1));
    ctx->outputs[ctx->output_count++] = (LqChannelMotion){channel, {keys, count}};
    return keys;
}

void lq_gen_add_span(LqGenContext *ctx, LqChannel channel, LqValue from, LqValue to) {
    LqKey *keys = lq_gen_add_keys(ctx, channel, 2);
    keys[0] = (LqKey){ctx->range.start, from, .interpolation = lq_gen_get_interpolation(ctx)};
    keys[1] = (LqKey){ctx->range.end, to};
}

/* The two keys are bound to the rail, so that the keys before and after it join up with it. */
void lq_gen_follow_rail(LqGenContext *ctx, LqChannel channel) {
    LqKey *keys = lq_gen_add_keys(ctx, channel, 2);
    keys[0].tick = ctx->range.start;
    keys[1].tick = ctx->range.end;
    ctx->outputs[ctx->output_count - 1].follows_rail = TRUE;
}
