#include "eval/playback-state.h"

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
