/* Cuts: their cameras, their order, and what their blends need. */
#include "eval/prepare/prepare.h"

/* A child's first and last cuts extend beyond their ranges. One that shows a grandchild can do so
 * only while that is active. */
static gboolean end_cuts_extend(const LqPlanTimeline *child) {
    const LqPlanCut *first = child->cuts.items, *last = first + child->cuts.count - 1;
    LqRange played = child->sequence->range;
    LqTime length;
    if (!child->instance->loop &&
        lq_time_scale(lq_time_from_tick(child->instance->duration), child->scale, &length))
        played =
            (LqRange){child->source_start, child->source_start + length.whole + (length.num != 0)};
    return (!first->child || first->child->window.start <= played.start) &&
           (!last->child || last->child->window.end >= played.end);
}

static gboolean has_view_throughout(const LqPlanTimeline *child) {
    if (child->cuts.count == 0)
        return child->only_camera || child->blends.count > 0;
    for (guint i = 1; i < child->cuts.count; i++)
        if (child->cuts.items[i - 1].cut->range.end != child->cuts.items[i].cut->range.start)
            return FALSE;
    return end_cuts_extend(child);
}

/* `shown` is the cut itself, or the blend that leads out of it. */
static gboolean check_child(const LqPlanTimeline *child, LqRange shown, LqLocation where) {
    const char *id = child->instance->id;
    gboolean is_early = shown.start < child->window.start;
    LqProblem *problem;
    if (is_early || shown.end > child->window.end)
        problem = lq_report(
            where, LQ_PROBLEM_NO_VIEW,
            _("Lengthen the sub-sequence, or shorten the cut or its blend"),
            is_early ? _("%s shows the sub-sequence \"%s\" from %s, but that starts at %s")
                     : _("%s shows the sub-sequence \"%s\" until %s, but that ends at %s"),
            lq_subject(where), lq_name_sibling(where, LQ_PART_SUBSEQUENCE, id),
            lq_name_tick(where, is_early ? shown.start : shown.end),
            lq_name_tick(where, is_early ? child->window.start : child->window.end));
    else if (!has_view_throughout(child))
        problem = lq_report(where, LQ_PROBLEM_NO_VIEW,
                            _("Give the sub-sequence exactly one camera, or cuts with no gaps"),
                            _("%s shows the sub-sequence \"%s\", which does not always have a "
                              "camera to look through"),
                            lq_subject(where), lq_name_sibling(where, LQ_PART_SUBSEQUENCE, id));
    else
        return TRUE;
    lq_problem_add_id(problem, id);
    return FALSE;
}

static gboolean build_cut(const LqScope *scope, const LqCut *cut, LqPlanCut *out) {
    LqLocation where = lq_locate(scope, LQ_PART_CUT, cut->id);
    if (!cut->camera == !cut->subsequence)
        return lq_refuse(where, LQ_PROBLEM_BAD_VALUE,
                         _("must show either a camera or a sub-sequence"),
                         lq_phrase_with_label(where.preparation->problems,
                                              _("Give it one of \"camera\" and \"subsequence\""),
                                              _("Choose what it shows")));
    *out = (LqPlanCut){cut, lq_scope_find_camera(scope, cut->camera),
                       lq_scope_find(scope, LQ_PART_SUBSEQUENCE, cut->subsequence)};
    return out->camera || (out->child && check_child(out->child, cut->range, where));
}

static void check_blend(const LqPlanCut *before, const LqCut *cut, LqLocation where) {
    if (cut->blend > cut->range.end - cut->range.start)
        lq_refuse(where, LQ_PROBLEM_BAD_VALUE, _("has a blend that is longer than the cut"),
                  _("Shorten the blend"));
    else if (!before || before->cut->range.end != cut->range.start)
        lq_refuse(where, LQ_PROBLEM_BAD_VALUE,
                  _("has nothing to blend from, because no cut ends where it starts"),
                  _("Remove the blend, or close the gap before the cut"));
    else if (before->child)
        check_child(before->child, (LqRange){cut->range.start, cut->range.start + cut->blend},
                    where);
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
        if (cut->blend == 0 && i > 0)
            g_array_append_val(breaks, cut->range.start);
        /* Next to a cut with an error, a blend would only be reported for that same error. */
        if (cut->blend > 0 && are_apart && count == scope->sequence->cuts.count)
            check_blend(i > 0 ? &cuts[i - 1] : NULL, cut, lq_locate(scope, LQ_PART_CUT, cut->id));
    }
}
