/* Cuts: their cameras, their order, and what their blends need. */
#include "eval/prepare/prepare.h"

static LqRange get_scene_range(const LqCut *cut, LqTick film_end) {
    LqTimeSegment segment = lq_cut_get_segment(cut);
    return (LqRange){segment.source,
                     lq_time_ceil(lq_time_segment_to_scene(&segment, lq_time_from_tick(film_end)))};
}

/* A child's first and last cuts extend beyond their ranges. One that shows a grandchild can do so
 * only while that is active. The parent plays the child until the scene time `end`. */
static gboolean end_cuts_extend(const LqPlanTimeline *child, LqTick end) {
    const LqPlanTimeline *first = child->cuts.items[0].shown.child;
    const LqPlanTimeline *last = child->cuts.items[child->cuts.count - 1].shown.child;
    LqRange played = child->sequence->range;
    LqTime length;
    if (!child->instance->loop &&
        lq_time_scale(lq_time_from_tick(end - child->window.start), child->scale, &length))
        played = (LqRange){child->source_start, child->source_start + lq_time_ceil(length)};
    const LqTimeSegment *opening = child->map->items,
                        *closing = &child->map->items[child->map->count - 1];
    return (!first ||
            first->window.start <=
                lq_time_segment_to_scene(opening, lq_time_from_tick(played.start)).whole) &&
           (!last ||
            lq_time_segment_get_window(closing, last->instance).end >=
                lq_time_ceil(lq_time_segment_to_scene(closing, lq_time_from_tick(played.end))));
}

static gboolean has_view_throughout(const LqPlanTimeline *child, LqTick end) {
    if (child->cuts.count == 0)
        return child->only_camera || child->blends.count > 0;
    for (guint i = 1; i < child->cuts.count; i++)
        if (child->cuts.items[i - 1].cut->range.end != child->cuts.items[i].cut->range.start)
            return FALSE;
    return end_cuts_extend(child, end);
}

/* Times are the film's in a message, since those are what the timeline shows. */
static void report_inactive(const LqCut *cut, const char *instance, LqTick shown, LqTick active,
                            LqLocation where) {
    LqTimeSegment segment = lq_cut_get_segment(cut);
    LqProblem *problem = lq_report(
        where, LQ_PROBLEM_NO_VIEW, _("Lengthen the sub-sequence, or shorten the cut or its blend"),
        shown == cut->range.start
            ? _("%s shows the sub-sequence \"%s\" from %s, but that starts at %s")
            : _("%s shows the sub-sequence \"%s\" until %s, but that ends at %s"),
        lq_subject(where), lq_name_sibling(where, LQ_PART_SUBSEQUENCE, instance),
        lq_name_tick(where, shown),
        lq_name_tick(where, lq_time_segment_to_film(&segment, lq_time_from_tick(active)).whole));
    lq_problem_add_id(problem, instance);
}

/* The cut looks through `child` from its start until `end`, where it or its blend ends. */
static gboolean check_child(const LqPlanTimeline *child, const LqCut *cut, LqTick end,
                            LqLocation where) {
    const char *id = child->instance->id;
    LqRange shown = get_scene_range(cut, end);
    LqRange window = lq_time_segment_get_window(
        lq_time_map_find(child->parent->map, lq_time_from_tick(cut->range.start)), child->instance);
    LqTime last;
    if (shown.start < window.start)
        report_inactive(cut, id, cut->range.start, window.start, where);
    else if (shown.end > window.end)
        report_inactive(cut, id, end, window.end, where);
    else if (!lq_time_map(lq_time_from_tick(window.end), lq_time_from_tick(window.start),
                          lq_time_from_tick(child->source_start), child->scale, &last))
        lq_refuse(where, LQ_PROBLEM_LIMIT,
                  _("would need more than 64 bits for its ticks at this speed"), _("Shorten it"));
    else if (!has_view_throughout(child, window.end))
        lq_problem_add_id(
            lq_report(where, LQ_PROBLEM_NO_VIEW,
                      _("Give the sub-sequence exactly one camera, or cuts with no gaps"),
                      _("%s shows the sub-sequence \"%s\", which does not always have a "
                        "camera to look through"),
                      lq_subject(where), lq_name_sibling(where, LQ_PART_SUBSEQUENCE, id)),
            id);
    else
        return TRUE;
    return FALSE;
}

static gboolean check_members(const LqCut *cut, LqLocation where) {
    if (!cut->camera == !cut->subsequence)
        return lq_refuse(where, LQ_PROBLEM_BAD_VALUE,
                         _("must show either a camera or a sub-sequence"),
                         lq_phrase_with_label(where.preparation->problems,
                                              _("Give it one of \"camera\" and \"subsequence\""),
                                              _("Choose what it shows")));
    if (cut->from_camera && cut->from_subsequence)
        return lq_refuse(where, LQ_PROBLEM_BAD_VALUE,
                         _("blends from both a camera and a sub-sequence"), _("Remove one"));
    if (lq_cut_get_speed(cut).num == 0)
        return lq_refuse(lq_locate_member(where, "speed"), LQ_PROBLEM_BAD_VALUE,
                         _("has a speed of 0"), _("Give a speed above zero"));
    LqTime end;
    return lq_time_map(lq_time_from_tick(cut->range.end), lq_time_from_tick(cut->range.start),
                       lq_time_from_tick(lq_cut_get_source_start(cut)), lq_cut_get_speed(cut),
                       &end) ||
           lq_refuse(where, LQ_PROBLEM_LIMIT,
                     _("would need more than 64 bits for its ticks at this speed"),
                     _("Use a lower or simpler speed, or a shorter duration"));
}

static LqViewSource find_source(const LqScope *scope, const char *camera, const char *instance) {
    return (LqViewSource){lq_scope_find_camera(scope, camera),
                          lq_scope_find(scope, LQ_PART_SUBSEQUENCE, instance)};
}

static gboolean build_cut(const LqScope *scope, const LqCut *cut, LqPlanCut *out) {
    LqLocation where = lq_locate(scope, LQ_PART_CUT, cut->id);
    *out = (LqPlanCut){cut, find_source(scope, cut->camera, cut->subsequence)};
    return check_members(cut, where) &&
           (out->shown.camera ||
            (out->shown.child && check_child(out->shown.child, cut, cut->range.end, where)));
}

/* Under a dissolve, the shot before runs on as if it were that much longer. */
static void run_on(const LqScope *scope, const LqPlanCut *before, LqPlanCut *built) {
    LqCut longer = *before->cut;
    longer.range.end = built->cut->range.start + built->cut->blend;
    longer.runs_on = TRUE;
    LqTimeSegment *segment = lq_prepare_alloc(scope->preparation, 1, sizeof *segment);
    *segment = lq_time_segment_make(scope->sequence, &longer);
    built->before = before->cut;
    built->outgoing = segment;
    if (!before->shown.child ||
        has_view_throughout(before->shown.child, lq_time_ceil(segment->scene.end)))
        built->from = before->shown;
    else
        lq_refuse(lq_locate(scope, LQ_PART_CUT, built->cut->id), LQ_PROBLEM_NO_VIEW,
                  _("dissolves from a sub-sequence that has no camera after its end"),
                  _("Shorten the dissolve, or lengthen that sub-sequence's last shot"));
}

/* `before` is the cut that ends where this one starts, or NULL. */
static void build_blend(const LqScope *scope, const LqPlanCut *before, LqPlanCut *built) {
    const LqCut *cut = built->cut;
    LqLocation where = lq_locate(scope, LQ_PART_CUT, cut->id);
    gboolean names_source = cut->from_camera || cut->from_subsequence;
    LqViewSource from = before && !names_source
                            ? before->shown
                            : find_source(scope, cut->from_camera, cut->from_subsequence);
    if (cut->blend > cut->range.end - cut->range.start)
        lq_refuse(where, LQ_PROBLEM_BAD_VALUE, _("has a blend that is longer than the cut"),
                  _("Shorten the blend"));
    else if (!before && !names_source)
        lq_refuse(where, LQ_PROBLEM_BAD_VALUE,
                  _("has nothing to blend from, because no cut ends where it starts"),
                  _("Remove the blend, or close the gap before the cut"));
    else if (cut->transition == LQ_TRANSITION_DISSOLVE && before &&
             from.camera == before->shown.camera && from.child == before->shown.child)
        run_on(scope, before, built);
    else if (!from.child || check_child(from.child, cut, cut->range.start + cut->blend, where))
        built->from = from;
}

/* Whether the view jumps where the cut starts. */
static gboolean is_hard(const LqTimeMap *map, const LqPlanCut *before, const LqPlanCut *cut) {
    LqTime start = lq_time_from_tick(cut->cut->range.start);
    return cut->cut->transition == LQ_TRANSITION_DISSOLVE ||
           cut->from.camera != before->shown.camera || cut->from.child != before->shown.child ||
           lq_time_map_find_end(map, start)->jumps != lq_time_map_find(map, start)->jumps;
}

void lq_prepare_cuts(LqScope *scope, GArray *breaks) {
    GPtrArray *parts = scope->parts[LQ_PART_CUT];
    gboolean are_apart =
        lq_sort_and_check_overlaps(parts, LQ_PART_CUT, lq_locate(scope, LQ_PART_COUNT, NULL));
    LqPlanCut *cuts = lq_prepare_alloc(scope->preparation, parts->len, sizeof *cuts);
    guint count = 0;
    LQ_EACH_PART (LqCut, cut, scope, LQ_PART_CUT)
        count += build_cut(scope, cut, &cuts[count]) ? 1 : 0;
    scope->timeline->cuts.items = cuts;
    scope->timeline->cuts.count = count;
    for (guint i = 0; i < count; i++) {
        const LqCut *cut = cuts[i].cut;
        gboolean touches = i > 0 && cuts[i - 1].cut->range.end == cut->range.start;
        /* Next to a cut with an error, a blend would only be reported for that same error. */
        if (cut->blend > 0 && are_apart && count == scope->sequence->cuts.count)
            build_blend(scope, touches ? &cuts[i - 1] : NULL, &cuts[i]);
        if (i > 0 && is_hard(scope->timeline->map, &cuts[i - 1], &cuts[i]))
            g_array_append_val(breaks, cut->range.start);
    }
}
