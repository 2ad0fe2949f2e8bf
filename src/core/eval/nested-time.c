#include "eval/nested-time.h"

/* The child's time as if it never looped. `time` is not before the window. */
static gboolean unwrap(const LqPlanTimeline *timeline, LqTime time, LqTime *out) {
    time.whole -= timeline->window.start;
    return lq_time_scale(time, timeline->scale, out) &&
           lq_time_add_ticks(*out, timeline->source_start, out);
}

static gboolean find_local_time(const LqPlanTimeline *timeline, const LqLocalTime *parent,
                                LqLocalTime *out) {
    *out = (LqLocalTime){parent->is_active && lq_range_contains(timeline->window, parent->time)};
    if (!out->is_active)
        return TRUE;
    if (!unwrap(timeline, parent->time, &out->time))
        return FALSE;
    LqRange range = timeline->sequence->range;
    if (timeline->instance->loop) {
        out->laps = (out->time.whole - range.start) / (range.end - range.start);
        out->time.whole -= out->laps * (range.end - range.start);
    }
    return TRUE;
}

gboolean lq_plan_find_local_times(const LqPlan *plan, LqTime time, LqLocalTime *local_times) {
    local_times[0] = (LqLocalTime){TRUE, time};
    for (guint i = 1; i < plan->timelines->len; i++) {
        const LqPlanTimeline *timeline = lq_plan_get_timeline(plan, i);
        if (!find_local_time(timeline, &local_times[timeline->parent->index], &local_times[i]))
            return FALSE;
    }
    return TRUE;
}

/* Narrows `span` to `bounds`; FALSE if nothing is left. */
static gboolean clip(LqTimeSpan *span, LqTimeSpan bounds) {
    if (lq_time_compare(span->start, span->end) == 0)
        return lq_time_compare(bounds.start, span->start) <= 0 &&
               lq_time_compare(span->start, bounds.end) < 0;
    if (lq_time_compare(span->start, bounds.start) < 0)
        span->start = bounds.start;
    if (lq_time_compare(span->end, bounds.end) > 0)
        span->end = bounds.end;
    return lq_time_compare(span->start, span->end) < 0;
}

static LqTimeSpan span_from_range(LqRange range) {
    return (LqTimeSpan){lq_time_from_tick(range.start), lq_time_from_tick(range.end)};
}

static gboolean rewrap(const LqPlanTimeline *timeline, LqTime unwrapped, LqTime *out) {
    unwrapped.whole -= timeline->source_start;
    return lq_time_scale(unwrapped, (LqRatio){timeline->scale.den, timeline->scale.num}, out) &&
           lq_time_add_ticks(*out, timeline->window.start, out);
}

typedef struct {
    const LqPlanTimeline *ancestor;
    GArray *spans;
    guint64 limit;
    guint64 laps_left; /* laps that lead nowhere cost time too */
} Lift;

static gboolean lift(Lift *job, const LqPlanTimeline *timeline, LqTimeSpan span);

static gboolean lift_lap(Lift *job, const LqPlanTimeline *timeline, LqTimeSpan span,
                         LqTimeSpan played) {
    return !clip(&span, played) ||
           (rewrap(timeline, span.start, &span.start) && rewrap(timeline, span.end, &span.end) &&
            lift(job, timeline->parent, span));
}

static gboolean lift_laps(Lift *job, const LqPlanTimeline *timeline, LqTimeSpan span,
                          LqTimeSpan played) {
    LqRange range = timeline->sequence->range;
    LqTimeSpan lap = span_from_range(range);
    if (!clip(&span, lap))
        return TRUE;
    if (lq_time_compare(span.start, lap.start) == 0 && lq_time_compare(span.end, lap.end) == 0)
        return lift(job, timeline->parent, span_from_range(timeline->window));
    for (LqTick length = range.end - range.start; lq_time_compare(span.start, played.end) < 0;) {
        if (job->laps_left-- == 0 || !lift_lap(job, timeline, span, played))
            return FALSE;
        if (!lq_time_add_ticks(span.start, length, &span.start))
            break;
        if (!lq_time_add_ticks(span.end, length, &span.end))
            span.end = played.end;
    }
    return TRUE;
}

static gboolean lift(Lift *job, const LqPlanTimeline *timeline, LqTimeSpan span) {
    if (timeline == job->ancestor) {
        if (job->spans->len >= job->limit)
            return FALSE;
        g_array_append_val(job->spans, span);
        return TRUE;
    }
    LqTimeSpan played = {lq_time_from_tick(timeline->source_start)};
    if (!unwrap(timeline, lq_time_from_tick(timeline->window.end), &played.end))
        return FALSE;
    return timeline->instance->loop ? lift_laps(job, timeline, span, played)
                                    : lift_lap(job, timeline, span, played);
}

gboolean lq_timeline_map_to_ancestor(const LqPlanTimeline *timeline, LqTimeSpan span,
                                     const LqPlanTimeline *ancestor, GArray *spans, guint64 limit) {
    guint64 laps = (MIN(limit, G_MAXUINT32) + 2) * (timeline->depth + 1);
    return lift(&(Lift){ancestor, spans, limit, laps}, timeline, span);
}

const LqPlanTimeline *lq_timeline_find_common_ancestor(const LqPlanTimeline *a,
                                                       const LqPlanTimeline *b) {
    while (a != b) {
        if (a->depth >= b->depth)
            a = a->parent;
        else
            b = b->parent;
    }
    return a;
}
