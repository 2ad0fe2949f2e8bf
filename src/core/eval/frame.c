#include "eval/clips/mixer.h"
#include "eval/frame-private.h"
#include "eval/path/rail.h"

static void reset(LqFrame *frame, const LqPlanSubset *subset) {
    LQ_EACH (index, subset->targets) {
        const LqPlanTarget *target = lq_plan_get_target(frame->plan, *index);
        memcpy(frame->numbers + target->block,
               &g_array_index(frame->plan->base, double, target->block),
               target->size * sizeof(double));
        frame->targets[*index] = (LqTargetState){target->written};
    }
}

static LqFrame *new_frame(const LqPlan *plan, guint lag_depth) {
    LqFrame *frame = g_new(LqFrame, 1);
    *frame = (LqFrame){
        .plan = lq_plan_ref(plan),
        .local_times = g_new0(LqLocalTime, plan->timelines->len),
        .pending = g_new0(LqLocalTime, plan->timelines->len),
        .earlier = g_new0(LqLocalTime, plan->timelines->len),
        .numbers = g_new(double, plan->base->len),
        .targets = g_new(LqTargetState, plan->targets->len),
        .poses = g_new0(LqNodeState, plan->pose_targets->len),
        .lagged = g_new(LqMat4, plan->attachments->len),
        .past = lag_depth > 0 ? new_frame(plan, lag_depth - 1) : NULL,
        .mixer_scratch = g_new(double, (gsize)2 * plan->largest_pose),
    };
    frame->local_times[0] =
        lq_plan_find_root_time(plan, lq_time_from_tick(plan->sequence->range.start));
    frame->local_times[0].is_active = FALSE;
    reset(frame, &plan->moving);
    for (guint pose = 0; pose < plan->pose_targets->len; pose++)
        lq_frame_pose(frame, pose);
    return frame;
}

LqFrame *lq_frame_new(const LqPlan *plan) {
    return new_frame(plan, plan->lag_depth);
}

LqFrame *lq_frame_new_like(const LqFrame *other) {
    LqFrame *frame = lq_frame_new(other->plan);
    frame->outgoing = other->outgoing;
    return frame;
}

void lq_frame_free(LqFrame *frame) {
    g_free(frame->mixer_scratch);
    g_free(frame->local_times);
    g_free(frame->pending);
    g_free(frame->earlier);
    g_free(frame->numbers);
    g_free(frame->targets);
    g_free(frame->poses);
    g_free(frame->lagged);
    g_clear_pointer(&frame->past, lq_frame_free);
    lq_plan_unref(frame->plan);
    g_free(frame);
}

/* The rail whose span contains the time. A track with no keys stays at the nearest rail's end. */
static const LqPlanRail *find_rail(const LqChannelWriter *writer, LqTime time) {
    const LqPlanRail *latest = NULL;
    LQ_EACH (rail, writer->rails)
        if (!latest || (*rail)->rail->range.start <= time.whole)
            latest = *rail;
    return latest && (writer->curve.count == 0 || lq_range_contains(latest->rail->range, time))
               ? latest
               : NULL;
}

static void mark_written(LqTargetState *state, LqChannel channel) {
    lq_channels_add(&state->written, channel);
    if (channel == LQ_CHANNEL_FOV_Y)
        lq_channels_remove(&state->written, LQ_CHANNEL_FOCAL_LENGTH);
}

static void write_channel(LqFrame *frame, const LqChannelWriter *writer, LqTime time) {
    LqTargetState *state = &frame->targets[writer->binding->target];
    const LqPlanRail *rail = find_rail(writer, time);
    mark_written(state, writer->channel);
    if (writer->aim && writer->channel == LQ_CHANNEL_FOCUS_DISTANCE) {
        state->focus = writer;
    } else if (writer->aim) {
        state->aim = writer;
        state->roll = writer->track->aim->roll;
        if (writer->curve.count > 0)
            lq_curve_sample(&writer->curve, time, &state->roll);
    } else if (rail) {
        LqValue value =
            lq_rail_get_value(rail, writer->channel, lq_rail_get_distance(rail, time), time);
        lq_value_to_numbers(writer->property, &value, frame->numbers + writer->slot);
    } else {
        lq_curve_sample(&writer->curve, time, frame->numbers + writer->slot);
    }
}

static void write_clips(LqFrame *frame, const LqMixer *mixer, LqTime time) {
    lq_mixer_sample(mixer, time, frame->numbers, frame->mixer_scratch);
    LQ_EACH (each, mixer->channels)
        if (each->channel > LQ_CHANNEL_SCALE)
            mark_written(&frame->targets[each->target], each->channel);
}

static void attach(LqFrame *frame, guint index) {
    const LqPlanAttachment *attachment = lq_plan_get_attachment(frame->plan, index);
    if (!attachment->is_enabled || !frame->local_times[attachment->timeline->index].is_active)
        return;
    frame->targets[attachment->binding->target].attachment = attachment;
    if (attachment->lag > 0)
        frame->lagged[index] = lq_frame_find_lagged_parent(frame, attachment);
}

void lq_frame_evaluate(LqFrame *frame, const LqPlanSubset *subset) {
    reset(frame, subset);
    LQ_EACH (index, subset->writers) {
        const LqChannelWriter *writer = lq_plan_get_writer(frame->plan, *index);
        const LqLocalTime *local = &frame->local_times[writer->timeline->index];
        if (local->is_active && writer->mixer)
            write_clips(frame, writer->mixer, local->scene);
        else if (local->is_active)
            write_channel(frame, writer, local->scene);
    }
    LQ_EACH (index, subset->attachments)
        attach(frame, *index);
    LQ_EACH (pose, subset->poses)
        lq_frame_pose(frame, *pose);
    LQ_EACH (target, subset->targets)
        if (frame->targets[*target].focus)
            lq_frame_focus(frame, *target);
}

static void fill(LqFrame *frame, const LqLocalTime *local_times, const LqLocalTime *earlier) {
    memcpy(frame->local_times, local_times, frame->plan->timelines->len * sizeof *local_times);
    lq_frame_evaluate(frame, &frame->plan->moving);
    lq_frame_choose_shot(frame, earlier);
}

static gboolean sample(LqFrame *frame, LqLocalTime root) {
    if (!lq_plan_find_local_times(frame->plan, root, frame->outgoing, frame->pending))
        return FALSE;
    fill(frame, frame->pending, NULL);
    return TRUE;
}

gboolean lq_frame_sample(LqFrame *frame, LqTime time) {
    return sample(frame, lq_plan_find_root_time(frame->plan, time));
}

gboolean lq_frame_sample_segment(LqFrame *frame, const LqTimeSegment *segment, LqTime scene) {
    return sample(frame,
                  (LqLocalTime){TRUE, lq_time_segment_to_film(segment, scene), scene, segment});
}

gboolean lq_frame_sample_after(LqFrame *frame, LqTime previous, LqTime time) {
    const LqPlan *plan = frame->plan;
    if (!lq_plan_find_local_times(plan, lq_plan_find_root_time(plan, previous), frame->outgoing,
                                  frame->earlier) ||
        !lq_plan_find_local_times(plan, lq_plan_find_root_time(plan, time), frame->outgoing,
                                  frame->pending))
        return FALSE;
    /* Only a whole sample tells what the projection was, so take one only if it can differ. */
    LqProjection projection = LQ_PROJECTION_PERSPECTIVE;
    if (frame->plan->may_be_orthographic ||
        (frame->has_gameplay_camera && frame->gameplay_camera.lens.projection != projection)) {
        fill(frame, frame->earlier, NULL);
        projection = frame->shot.view.lens.projection;
    }
    fill(frame, frame->pending, frame->earlier);
    if (frame->shot.view.lens.projection != projection)
        frame->shot.discontinuities |= LQ_DISCONTINUITY_PROJECTION;
    return TRUE;
}

gboolean lq_frame_sample_number(LqFrame *frame, const LqClock *clock, guint64 number) {
    LqTime time, previous;
    if (!lq_clock_get_time(clock, number, &time))
        return FALSE;
    if (number == 0)
        return lq_frame_sample(frame, time);
    return lq_clock_get_time(clock, number - 1, &previous) &&
           lq_frame_sample_after(frame, previous, time);
}

void lq_frame_follow_dissolve(LqFrame *frame, const LqFrame *incoming) {
    g_return_if_fail(incoming->plan == frame->plan && incoming->shot.dissolve_from);
    frame->outgoing = lq_plan_get_timeline(frame->plan, incoming->shot.dissolving);
}

void lq_frame_set_gameplay_camera(LqFrame *frame, const LqView *view) {
    frame->has_gameplay_camera = view != NULL;
    if (view)
        frame->gameplay_camera = *view;
}

const LqPlan *lq_frame_get_plan(const LqFrame *frame) {
    return frame->plan;
}

LqTime lq_frame_get_time(const LqFrame *frame) {
    return frame->local_times[0].time;
}

LqTime lq_frame_get_scene_time(const LqFrame *frame) {
    return frame->local_times[0].scene;
}

const LqShot *lq_frame_get_shot(const LqFrame *frame) {
    return frame->has_shot ? &frame->shot : NULL;
}

const LqNodeState *lq_frame_get_nodes(const LqFrame *frame) {
    return frame->poses;
}

LqMat4 lq_frame_get_world_matrix(const LqFrame *frame, const LqPlanBinding *binding) {
    return frame->poses[lq_plan_get_target(frame->plan, binding->target)->pose].world;
}

LqTransform lq_frame_get_transform(const LqFrame *frame, guint node) {
    guint target = lq_plan_find_target(frame->plan, node);
    return target == LQ_NONE ? frame->plan->world->nodes.items[node].local
                             : lq_block_get_transform(lq_frame_get_block(frame, target));
}

LqView lq_frame_get_camera_view(const LqFrame *frame, const LqPlanBinding *camera) {
    const double *block = lq_frame_get_block(frame, camera->target);
    LqMat4 world = lq_frame_get_world_matrix(frame, camera);
    /* With no parent, its keys need not be rounded through a matrix. */
    LqQuat rotation = camera->node == LQ_NONE && !frame->targets[camera->target].attachment
                          ? lq_block_get_transform(block).rotation
                          : lq_mat4_get_rotation(&world);
    LqView view = {lq_mat4_get_column(&world, 3), rotation};
    lq_block_load_lens(block, &view.lens);
    return view;
}

static LqValue read_value(const LqFrame *frame, const LqPlanTarget *target,
                          const LqProperty *property) {
    return lq_value_from_numbers(property, frame->numbers + lq_target_get_slot(target, property));
}

gboolean lq_frame_get_value(const LqFrame *frame, const LqPlanBinding *binding, const char *channel,
                            LqValue *out) {
    const LqPlanTarget *target = lq_plan_get_target(frame->plan, binding->target);
    const LqProperty *property = lq_node_find_property(target->node, channel);
    if (property)
        *out = read_value(frame, target, property);
    return property != NULL;
}

LqValue lq_frame_get_node_value(const LqFrame *frame, guint node, const LqProperty *property) {
    guint index = lq_plan_find_target(frame->plan, node);
    const LqPlanTarget *target = index == LQ_NONE ? NULL : lq_plan_get_target(frame->plan, index);
    return target && lq_target_get_slot(target, property) < target->block + target->size
               ? read_value(frame, target, property)
               : lq_node_get_base_value(&frame->plan->world->nodes.items[node], property);
}
