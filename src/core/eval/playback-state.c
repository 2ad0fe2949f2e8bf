#include "eval/playback-state.h"

#include "eval/clips/mixer.h"
#include "eval/frame-private.h"
#include "eval/path/rail.h"

gboolean lq_frame_next_track(const LqFrame *frame, guint *cursor, LqTrackProgress *out) {
    while (*cursor < frame->plan->writers->len) {
        const LqChannelWriter *writer = lq_plan_get_writer(frame->plan, (*cursor)++);
        const LqLocalTime *local = &frame->local_times[writer->timeline->index];
        if (!writer->track || !writer->is_enabled || !local->is_active || writer->curve.count == 0)
            continue;
        LqCurvePosition position = lq_curve_locate(&writer->curve, local->scene);
        *out = (LqTrackProgress){writer->id, position.key, position.alpha,
                                 position.holds ? LQ_INTERPOLATION_STEP
                                                : writer->curve.spans[position.key]};
        return TRUE;
    }
    return FALSE;
}

gboolean lq_frame_next_rail(const LqFrame *frame, guint *cursor, LqRailProgress *out) {
    while (*cursor < frame->plan->rails->len) {
        const LqPlanRail *rail = frame->plan->rails->pdata[(*cursor)++];
        const LqLocalTime *local = &frame->local_times[rail->timeline->index];
        if (!local->is_active || !lq_range_contains(rail->rail->range, local->scene))
            continue;
        *out = (LqRailProgress){rail->id,
                                rail->rail->path,
                                lq_rail_get_alpha(rail, local->scene),
                                lq_rail_get_distance(rail, local->scene),
                                lq_measured_path_get_length(rail->measured),
                                lq_measured_path_get_error(rail->measured)};
        return TRUE;
    }
    return FALSE;
}

gboolean lq_frame_next_subsequence(const LqFrame *frame, guint *cursor,
                                   LqSubsequenceProgress *out) {
    if (*cursor >= frame->plan->timelines->len - 1)
        return FALSE;
    const LqPlanTimeline *timeline = lq_plan_get_timeline(frame->plan, ++*cursor);
    const LqLocalTime *local = &frame->local_times[timeline->index];
    *out = (LqSubsequenceProgress){timeline->id,       timeline->sequence->id,
                                   timeline->instance, local->is_active,
                                   local->time,        local->laps};
    return TRUE;
}

static LqClipProgress describe_clip(const LqMixer *mixer, const LqMixerSegment *segment,
                                    guint index, LqTime scene) {
    const LqPlanClip *played = segment->clips[index];
    LqTime time = lq_mixer_get_animation_time(mixer, played, scene);
    return (LqClipProgress){played->id, played->animation->source,
                            lq_time_since(time, 0) / LQ_ANIMATION_TICKS_PER_SECOND,
                            lq_mixer_segment_get_weight(segment, index, scene, 1)};
}

gboolean lq_frame_next_clip(const LqFrame *frame, guint *cursor, LqClipProgress *out) {
    while (*cursor / LQ_MAX_OVERLAPPING_CLIPS < frame->plan->writers->len) {
        const LqChannelWriter *writer =
            lq_plan_get_writer(frame->plan, *cursor / LQ_MAX_OVERLAPPING_CLIPS);
        const LqLocalTime *local = &frame->local_times[writer->timeline->index];
        guint index = (*cursor)++ % LQ_MAX_OVERLAPPING_CLIPS;
        if (!writer->mixer || !writer->is_enabled || !local->is_active)
            continue;
        const LqMixerSegment *segment = lq_mixer_find_segment(writer->mixer, local->scene);
        if (index < segment->count) {
            *out = describe_clip(writer->mixer, segment, index, local->scene);
            return TRUE;
        }
    }
    return FALSE;
}

gboolean lq_plan_next_title(const LqPlan *plan, guint *cursor, LqShownTitle *out) {
    if (*cursor >= plan->titles->len)
        return FALSE;
    const LqPlanTitle *each = &g_array_index(plan->titles, LqPlanTitle, (*cursor)++);
    *out = (LqShownTitle){each->id, each->title, each->timeline->sequence, 1};
    return TRUE;
}

gboolean lq_frame_next_title(const LqFrame *frame, guint *cursor, LqShownTitle *out) {
    while (lq_plan_next_title(frame->plan, cursor, out)) {
        const LqLocalTime *local =
            &frame->local_times[g_array_index(frame->plan->titles, LqPlanTitle, *cursor - 1)
                                    .timeline->index];
        const LqTitle *title = out->title;
        if (local->is_active && lq_range_contains(title->range, local->time)) {
            out->opacity =
                lq_fade_at(lq_time_since(local->time, title->range.start),
                           title->range.end - title->range.start, title->fade_in, title->fade_out);
            return TRUE;
        }
    }
    return FALSE;
}

gboolean lq_frame_has_transition(const LqFrame *frame) {
    return frame->has_shot && (frame->shot.fade < 1 || frame->shot.dissolve_from);
}

gboolean lq_frame_is_mix(const LqFrame *frame) {
    return lq_frame_has_transition(frame) ||
           lq_frame_next_title(frame, &(guint){0}, &(LqShownTitle){0});
}
