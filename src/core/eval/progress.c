#include "eval/progress.h"

#include "eval/frame-private.h"
#include "eval/rail.h"

gboolean lq_frame_next_track(const LqFrame *frame, guint *cursor, LqTrackProgress *out) {
    while (*cursor < frame->plan->writers->len) {
        const LqWriter *writer = lq_plan_get_writer(frame->plan, (*cursor)++);
        const LqMoment *moment = &frame->moments[writer->timeline->index];
        if (!writer->track || !writer->is_enabled || !moment->is_active || writer->curve.count == 0)
            continue;
        LqCurvePlace place = lq_curve_locate(&writer->curve, moment->time);
        *out =
            (LqTrackProgress){writer->id, place.key, place.alpha,
                              place.holds ? LQ_INTERPOLATION_STEP : writer->curve.spans[place.key]};
        return TRUE;
    }
    return FALSE;
}

gboolean lq_frame_next_rail(const LqFrame *frame, guint *cursor, LqRailProgress *out) {
    while (*cursor < frame->plan->rails->len) {
        const LqPlacedRail *rail = frame->plan->rails->pdata[(*cursor)++];
        const LqMoment *moment = &frame->moments[rail->timeline->index];
        if (!moment->is_active || !lq_range_contains(rail->rail->range, moment->time))
            continue;
        *out = (LqRailProgress){rail->id,
                                rail->rail->path,
                                lq_rail_get_alpha(rail, moment->time),
                                lq_rail_get_distance(rail, moment->time),
                                lq_route_get_length(rail->route),
                                lq_route_get_error(rail->route)};
        return TRUE;
    }
    return FALSE;
}

gboolean lq_frame_next_instance(const LqFrame *frame, guint *cursor, LqInstanceProgress *out) {
    if (*cursor >= frame->plan->timelines->len - 1)
        return FALSE;
    const LqTimeline *timeline = lq_plan_get_timeline(frame->plan, ++*cursor);
    const LqMoment *moment = &frame->moments[timeline->index];
    *out = (LqInstanceProgress){timeline->id,      timeline->sequence->id, timeline->instance,
                                moment->is_active, moment->time,           moment->laps};
    return TRUE;
}
