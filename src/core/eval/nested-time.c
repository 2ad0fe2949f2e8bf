#include "eval/nested-time.h"

/* The child's time as if it never looped. `time` is not before the window. */
static gboolean to_child_time(const LqPlanTimeline *timeline, LqTime time, LqTime *out) {
    time.whole -= timeline->window.start;
    return lq_time_scale(time, timeline->scale, out) &&
           lq_time_add_ticks(*out, timeline->source_start, out);
}

static gboolean find_child_time(const LqPlanTimeline *timeline, const LqLocalTime *parent,
                                LqLocalTime *out) {
    *out = (LqLocalTime){
        parent->is_active &&
        lq_range_contains(lq_time_segment_get_window(parent->segment, timeline->instance),
                          parent->scene)};
    if (!out->is_active)
        return TRUE;
    if (!to_child_time(timeline, parent->scene, &out->time))
        return FALSE;
    LqRange range = timeline->sequence->range;
    if (timeline->instance->loop) {
        out->laps = (out->time.whole - range.start) / (range.end - range.start);
        out->time.whole -= out->laps * (range.end - range.start);
    }
    out->segment = lq_time_map_find(timeline->map, out->time);
    out->scene = lq_time_segment_to_scene(out->segment, out->time);
    return TRUE;
}

static gboolean find_local_time(const LqPlanTimeline *timeline, LqLocalTime *local_times) {
    return find_child_time(timeline, &local_times[timeline->parent->index],
                           &local_times[timeline->index]);
}

const LqPlanCut *lq_timeline_find_cut(const LqPlanTimeline *timeline, LqTime time) {
    const LqPlanCut *cut = timeline->cuts.items;
    for (guint left = timeline->cuts.count; left > 1; left -= left / 2)
        cut += cut[left / 2].cut->range.start <= time.whole ? left / 2 : 0;
    return cut;
}

static void run_outgoing_shot_on(const LqPlanTimeline *timeline, LqLocalTime *local) {
    const LqTimeSegment *outgoing =
        local->is_active ? lq_timeline_find_cut(timeline, local->time)->outgoing : NULL;
    if (outgoing) {
        local->segment = outgoing;
        local->scene = lq_time_segment_to_scene(outgoing, local->time);
    }
}

LqLocalTime lq_plan_find_root_time(const LqPlan *plan, LqTime time) {
    const LqTimeSegment *segment = lq_time_map_find(lq_plan_get_time_map(plan), time);
    return (LqLocalTime){TRUE, time, lq_time_segment_to_scene(segment, time), segment};
}

gboolean lq_plan_find_local_times(const LqPlan *plan, LqLocalTime root,
                                  const LqPlanTimeline *outgoing, LqLocalTime *local_times) {
    local_times[0] = root;
    for (guint i = 0; i < plan->timelines->len; i++) {
        if (i > 0 && !find_local_time(lq_plan_get_timeline(plan, i), local_times))
            return FALSE;
        if (lq_plan_get_timeline(plan, i) == outgoing)
            run_outgoing_shot_on(outgoing, &local_times[i]);
    }
    return TRUE;
}

gboolean lq_timeline_follow(const LqPlan *plan, const LqPlanTimeline *timeline, LqTime time,
                            LqLocalTime *out, double *speed) {
    LqLocalTime parent;
    if (!timeline->parent) {
        *out = lq_plan_find_root_time(plan, time);
        *speed = 1;
        return TRUE;
    }
    if (!lq_timeline_follow(plan, timeline->parent, time, &parent, speed) ||
        !find_child_time(timeline, &parent, out) || !out->is_active)
        return FALSE;
    *speed *=
        lq_ratio_to_number(parent.segment->speed) * lq_ratio_to_number(timeline->instance->speed);
    return TRUE;
}

gboolean lq_plan_rewind_local_times(const LqPlan *plan, const LqLocalTime *now,
                                    const LqPlanTimeline *timeline, LqTime scene,
                                    LqLocalTime *local_times) {
    LqTime age = lq_time_from_tick(0);
    lq_time_subtract(now[timeline->index].scene, scene, &age);
    for (const LqPlanTimeline *each = timeline; each; each = each->parent) {
        LqLocalTime *local = &local_times[each->index];
        *local = now[each->index];
        if (!lq_time_subtract(local->scene, age, &local->scene))
            local->scene = lq_time_from_tick(0);
        if (each->parent && !(lq_time_scale(age, lq_ratio_invert(local->segment->speed), &age) &&
                              lq_time_scale(age, lq_ratio_invert(each->scale), &age)))
            return FALSE;
    }
    for (guint i = 1; i < plan->timelines->len; i++) {
        const LqPlanTimeline *each = lq_plan_get_timeline(plan, i);
        if (lq_timeline_find_common_ancestor(each, timeline) != each &&
            !find_local_time(each, local_times))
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
    return lq_time_scale(unwrapped, lq_ratio_invert(timeline->scale), out) &&
           lq_time_add_ticks(*out, timeline->window.start, out);
}

typedef struct {
    const LqPlanTimeline *ancestor; /* whose scene time is wanted; NULL for the root's film time */
    GArray *spans;
    guint64 limit;
    guint64 laps_left;   /* bounds the work on loops that add no span */
    gboolean joins_laps; /* of a span that fills the whole loop */
} Mapping;

/* One instance, as one segment of its parent plays it. */
typedef struct {
    const LqPlanTimeline *timeline;
    const LqTimeSegment *segment;
    LqRange window;
    LqTimeSpan played; /* the child's film time, as if it never looped */
} Playing;

static gboolean append_span(Mapping *mapping, LqTimeSpan span) {
    if (mapping->spans->len >= mapping->limit)
        return FALSE;
    g_array_append_val(mapping->spans, span);
    return TRUE;
}

static gboolean map_film_span(Mapping *mapping, const LqPlanTimeline *timeline, LqTimeSpan span);

static gboolean map_scene_span(Mapping *mapping, const LqPlanTimeline *timeline,
                               const LqTimeSegment *segment, LqTimeSpan span) {
    if (timeline == mapping->ancestor)
        return append_span(mapping, span);
    if (!lq_time_map_is_identity(timeline->map) && !clip(&span, segment->scene))
        return TRUE;
    return map_film_span(mapping, timeline,
                         (LqTimeSpan){lq_time_segment_to_film(segment, span.start),
                                      lq_time_segment_to_film(segment, span.end)});
}

static gboolean map_lap(Mapping *mapping, const Playing *playing, LqTimeSpan span) {
    const LqPlanTimeline *timeline = playing->timeline;
    return !clip(&span, playing->played) ||
           (to_parent_time(timeline, span.start, &span.start) &&
            to_parent_time(timeline, span.end, &span.end) &&
            map_scene_span(mapping, timeline->parent, playing->segment, span));
}

static gboolean map_laps(Mapping *mapping, const Playing *playing, LqTimeSpan span) {
    LqRange range = playing->timeline->sequence->range;
    LqTimeSpan lap = span_from_range(range);
    if (!clip(&span, lap))
        return TRUE;
    if (mapping->joins_laps && lq_time_compare(span.start, lap.start) == 0 &&
        lq_time_compare(span.end, lap.end) == 0)
        return map_scene_span(mapping, playing->timeline->parent, playing->segment,
                              span_from_range(playing->window));
    for (LqTick length = range.end - range.start;
         lq_time_compare(span.start, playing->played.end) < 0;) {
        if (mapping->laps_left-- == 0 || !map_lap(mapping, playing, span))
            return FALSE;
        if (!lq_time_add_ticks(span.start, length, &span.start))
            break;
        if (!lq_time_add_ticks(span.end, length, &span.end))
            span.end = playing->played.end;
    }
    return TRUE;
}

static gboolean map_instance(Mapping *mapping, Playing playing, LqTimeSpan span) {
    const LqPlanTimeline *timeline = playing.timeline;
    if (playing.window.start == playing.window.end)
        return TRUE;
    playing.played.start = lq_time_from_tick(timeline->source_start);
    return to_child_time(timeline, lq_time_from_tick(playing.window.end), &playing.played.end) &&
           (timeline->instance->loop ? map_laps : map_lap)(mapping, &playing, span);
}

static gboolean map_film_span(Mapping *mapping, const LqPlanTimeline *timeline, LqTimeSpan span) {
    if (!timeline->parent || timeline == mapping->ancestor)
        return append_span(mapping, span);
    if (timeline->parent == mapping->ancestor)
        return map_instance(mapping, (Playing){timeline, NULL, timeline->window}, span);
    LQ_EACH (segment, *timeline->parent->map)
        if (!map_instance(mapping,
                          (Playing){timeline, segment,
                                    lq_time_segment_get_window(segment, timeline->instance)},
                          span))
            return FALSE;
    return TRUE;
}

static Mapping start_mapping(const LqPlanTimeline *timeline, const LqPlanTimeline *ancestor,
                             GArray *spans, guint64 limit) {
    return (Mapping){ancestor, spans, limit, (MIN(limit, G_MAXUINT32) + 2) * (timeline->depth + 1)};
}

gboolean lq_timeline_find_active_spans(const LqPlanTimeline *timeline,
                                       const LqPlanTimeline *ancestor, GArray *spans,
                                       guint64 limit) {
    Mapping mapping = start_mapping(timeline, ancestor, spans, limit);
    mapping.joins_laps = TRUE;
    return map_film_span(&mapping, timeline, span_from_range((LqRange){0, G_MAXUINT64}));
}

gboolean lq_timeline_find_film_spans(const LqPlanTimeline *timeline, LqTimeSpan film, GArray *spans,
                                     guint64 limit) {
    Mapping mapping = start_mapping(timeline, NULL, spans, limit);
    return map_film_span(&mapping, timeline, film);
}

gboolean lq_timeline_find_occurrences(const LqPlanTimeline *timeline, LqTime scene, GArray *spans,
                                      guint64 limit) {
    Mapping mapping = start_mapping(timeline, NULL, spans, limit);
    LQ_EACH (segment, *timeline->map)
        if (!map_scene_span(&mapping, timeline, segment, (LqTimeSpan){scene, scene}))
            return FALSE;
    return TRUE;
}

const LqPlanTimeline *lq_timeline_find_common_ancestor(const LqPlanTimeline *a,
                                                       const LqPlanTimeline *b) {
    while (a && b && a != b) {
        if (a->depth >= b->depth)
            a = a->parent;
        else
            b = b->parent;
    }
    return a;
}
