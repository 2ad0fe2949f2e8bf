/* Cuts: their cameras, their order, and what their blends need. */
#include "eval/prepare/prepare.h"

const LqPlanBinding *lq_resolve_camera(const LqScope *scope, const char *id, LqLocation where) {
    const LqPlanBinding *binding = lq_scope_resolve(scope, LQ_PART_BINDING, id, where);
    if (!binding || binding->is_camera)
        return binding;
    lq_problem_add_id(lq_report(where, LQ_PROBLEM_BAD_REFERENCE, _("Name a camera"),
                                _("The binding \"%s\" is not a camera"), id),
                      id);
    return NULL;
}

static gboolean refuse_pair(LqLocation where, LqProblemKind kind, const char *other,
                            const char *message, const char *repair) {
    lq_problem_add_id(lq_report(where, kind, repair, "%s: \"%s\"", message, other), other);
    return FALSE;
}

/* A child's end cuts hold outward, which a grandchild's view cannot do past its own instance. */
static gboolean holds_outward(const LqPlanTimeline *child) {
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
    return holds_outward(child);
}

static gboolean check_child(const LqPlanTimeline *child, LqRange shown, LqLocation where) {
    if (shown.start < child->window.start || shown.end > child->window.end)
        return refuse_pair(where, LQ_PROBLEM_NO_VIEW, child->instance->id,
                           _("It shows an instance that is not active all the while"),
                           _("Lengthen the instance, or shorten the cut or its blend"));
    return has_view_throughout(child) ||
           refuse_pair(where, LQ_PROBLEM_NO_VIEW, child->instance->id,
                       _("It shows a child that does not always have one view"),
                       _("Give the child one camera, or cuts with no gaps"));
}

static gboolean place(const LqScope *scope, const LqCut *cut, LqPlanCut *out) {
    LqLocation where = lq_locate(scope, LQ_PART_CUT, cut->id);
    gboolean has_range = lq_check_range(where, cut->range);
    *out = (LqPlanCut){cut};
    if (!cut->camera == !cut->subsequence)
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Give it exactly one"),
                  _("A cut has one of \"camera\" and \"subsequence\""));
    else if (cut->camera)
        out->camera = lq_resolve_camera(scope, cut->camera, where);
    else
        out->child = lq_scope_resolve(scope, LQ_PART_INSTANCE, cut->subsequence, where);
    return has_range && (out->camera || (out->child && check_child(out->child, cut->range, where)));
}

static void check_blend(const LqPlanCut *before, const LqCut *cut, LqLocation where) {
    if (cut->blend > cut->range.end - cut->range.start)
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Shorten it"),
                  _("The blend is longer than its cut"));
    else if (!before || before->cut->range.end != cut->range.start)
        lq_report(where, LQ_PROBLEM_BAD_VALUE,
                  _("Remove the blend, or close the gap before the cut"),
                  _("No cut ends where this one starts, so there is nothing to blend from"));
    else if (before->child)
        check_child(before->child, (LqRange){cut->range.start, cut->range.start + cut->blend},
                    where);
}

static int compare_cuts(gconstpointer a, gconstpointer b) {
    LqTick first = ((const LqPlanCut *)a)->cut->range.start,
           second = ((const LqPlanCut *)b)->cut->range.start;
    return (first > second) - (first < second);
}

static void check_order(const LqScope *scope, gboolean all_are_sound, GArray *breaks) {
    const LqCut *longest = NULL;
    LQ_EACH (placed, scope->timeline->cuts) {
        const LqCut *cut = placed->cut;
        LqLocation where = lq_locate(scope, LQ_PART_CUT, cut->id);
        if (longest && longest->range.end > cut->range.start)
            refuse_pair(where, LQ_PROBLEM_CONFLICT, longest->id,
                        _("It starts before another cut has ended"),
                        _("Make one end where the other starts"));
        else if (cut->blend > 0 && all_are_sound)
            check_blend(longest ? placed - 1 : NULL, cut, where);
        if (longest && cut->blend == 0)
            g_array_append_val(breaks, cut->range.start);
        if (!longest || cut->range.end > longest->range.end)
            longest = cut;
    }
}

void lq_prepare_cuts(LqScope *scope, GArray *breaks) {
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(LqPlanCut));
    LQ_EACH_PART (cut, scope, LQ_PART_CUT, scope->sequence->cuts) {
        LqPlanCut placed;
        if (place(scope, *cut, &placed))
            g_array_append_val(cuts, placed);
    }
    g_array_sort(cuts, compare_cuts);
    scope->timeline->cuts.items = lq_prepare_copy(scope->preparation, cuts);
    scope->timeline->cuts.count = cuts->len;
    check_order(scope, cuts->len == scope->sequence->cuts.count, breaks);
}
