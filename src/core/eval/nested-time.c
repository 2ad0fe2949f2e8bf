#include "eval/nested-time.h"

/* The child's time as if it never looped. `time` is not before the window. */
static gboolean to_child_time(const LqPlanTimeline *timeline, LqTime time, LqTime *out) {
    time.whole -= timeline->window.start;
    return lq_time_scale(time, timeline->scale, out) &&
           lq_time_add_ticks(*out, timeline->source_start, out);
}

static gboolean find_local_time(const LqPlanTimeline *timeline, const LqLocalTime *parent,
                                LqLocalTime *out) {
    *out = (LqLocalTime){parent->is_active && lq_range_contains(timeline->window, parent->time)};
    if (!out->is_active)
        return TRUE;
    if (!to_child_time(timeline, parent->time, &out->time))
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

static gboolean to_parent_time(const LqPlanTimeline *timeline, LqTime unwrapped, LqTime *out) {
    unwrapped.whole -= timeline->source_start;
    return lq_time_scale(unwrapped, (LqRatio){timeline->scale.den, timeline->scale.num}, out) &&
           lq_time_add_ticks(*out, timeline->window.start, out);
}

typedef struct {
    const LqPlanTimeline *ancestor;
    GArray *spans;
    guint64 limit;
    guint64 laps_left; /* bounds the work on loops that add no span */
} Mapping;

static gboolean map_span(Mapping *mapping, const LqPlanTimeline *timeline, LqTimeSpan span);

static gboolean map_lap(Mapping *mapping, const LqPlanTimeline *timeline, LqTimeSpan span,
                        LqTimeSpan played) {
    return !clip(&span, played) || (to_parent_time(timeline, span.start, &span.start) &&
                                    to_parent_time(timeline, span.end, &span.end) &&
                                    map_span(mapping, timeline->parent, span));
}

static gboolean map_laps(Mapping *mapping, const LqPlanTimeline *timeline, LqTimeSpan span,
                         LqTimeSpan played) {
    LqRange range = timeline->sequence->range;
    LqTimeSpan lap = span_from_range(range);
    if (!clip(&span, lap))
        return TRUE;
    if (lq_time_compare(span.start, lap.start) == 0 && lq_time_compare(span.end, lap.end) == 0)
        return map_span(mapping, timeline->parent, span_from_range(timeline->window));
    for (LqTick length = range.end - range.start; lq_time_compare(span.start, played.end) < 0;) {
        if (mapping->laps_left-- == 0 || !map_lap(mapping, timeline, span, played))
            return FALSE;
        if (!lq_time_add_ticks(span.start, length, &span.start))
            break;
        if (!lq_time_add_ticks(span.end, length, &span.end))
            span.end = played.end;
    }
    return TRUE;
}

static gboolean map_span(Mapping *mapping, const LqPlanTimeline *timeline, LqTimeSpan span) {
    if (timeline == mapping->ancestor) {
        if (mapping->spans->len >= mapping->limit)
            return FALSE;
        g_array_append_val(mapping->spans, span);
        return TRUE;
    }
    LqTimeSpan played = {lq_time_from_tick(timeline->source_start)};
    if (!to_child_time(timeline, lq_time_from_tick(timeline->window.end), &played.end))
        return FALSE;
    return timeline->instance->loop ? map_laps(mapping, timeline, span, played)
                                    : map_lap(mapping, timeline, span, played);
}

gboolean lq_timeline_map_to_ancestor(const LqPlanTimeline *timeline, LqTimeSpan span,
                                     const LqPlanTimeline *ancestor, GArray *spans, guint64 limit) {
    guint64 laps = (MIN(limit, G_MAXUINT32) + 2) * (timeline->depth + 1);
    return map_span(&(Mapping){ancestor, spans, limit, laps}, timeline, span);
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
