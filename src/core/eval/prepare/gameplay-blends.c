/* Gameplay blends: their cameras, windows and control states. */
#include "eval/prepare/prepare.h"

static LqRange get_extent(const LqGameplayBlend *blend) {
    return (LqRange){blend->blend_in.start, blend->blend_out.end};
}

static gboolean check_windows(const LqGameplayBlend *blend, LqLocation where) {
    LqRange in = blend->blend_in, out = blend->blend_out;
    if (in.start <= in.end && in.end <= out.start && out.start <= out.end && in.start < out.end)
        return TRUE;
    lq_report(where, LQ_PROBLEM_BAD_VALUE,
              _("Make each of the four ticks no earlier than the one before"),
              _("The windows [%" PRIu64 ", %" PRIu64 ") and [%" PRIu64 ", %" PRIu64
                ") are reversed, overlap, or hold no time"),
              in.start, in.end, out.start, out.end);
    return FALSE;
}

static int compare_states(gconstpointer a, gconstpointer b) {
    LqTick first = ((const LqControlState *)a)->range.start,
           second = ((const LqControlState *)b)->range.start;
    return (first > second) - (first < second);
}

static void check_state_ranges(const LqGameplayBlend *blend, GArray *states, LqLocation where) {
    LqRange extent = get_extent(blend);
    LqTick covered = extent.start;
    for (guint i = 0; i < states->len; i++) {
        const LqControlState *state = &g_array_index(states, LqControlState, i);
        if (i > 0 && state[-1].range.end > state->range.start)
            lq_problem_add_id(lq_report(where, LQ_PROBLEM_CONFLICT,
                                        _("Make one end where the other starts"),
                                        _("The control states \"%s\" and \"%s\" overlap"),
                                        state[-1].id, state->id),
                              state->id);
        if (state->range.start <= covered)
            covered = MAX(covered, state->range.end);
    }
    if (blend->maintain_control_state && covered < extent.end)
        lq_report(where, LQ_PROBLEM_BAD_VALUE,
                  _("Add or lengthen one, or turn \"maintain_control_state\" off"),
                  _("No control state covers tick %" PRIu64), covered);
}

static void check_states(const LqGameplayBlend *blend, gboolean has_windows, LqLocation where) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) states = g_array_new(FALSE, FALSE, sizeof(LqControlState));
    LQ_EACH (state, blend->control_states) {
        g_autofree char *member = g_strdup_printf("control_states[\"%s\"]", state->id);
        lq_check_id(lq_locate_member(where, member), state->id, seen);
        if (lq_check_range(lq_locate_member(where, member), state->range))
            g_array_append_vals(states, state, 1);
    }
    g_array_sort(states, compare_states);
    if (has_windows)
        check_state_ranges(blend, states, lq_locate_member(where, "control_states"));
}

static gboolean place(const LqScope *scope, const LqGameplayBlend *blend,
                      LqPlanGameplayBlend *out) {
    LqLocation where = lq_locate(scope, LQ_PART_GAMEPLAY_BLEND, blend->id);
    out->blend = blend;
    out->gameplay = lq_resolve_camera(scope, blend->gameplay_camera,
                                      lq_locate_member(where, "gameplay_camera"));
    out->cinematic = lq_resolve_camera(scope, blend->cinematic_camera,
                                       lq_locate_member(where, "cinematic_camera"));
    gboolean has_windows = check_windows(blend, where);
    check_states(blend, has_windows, where);
    return has_windows && out->gameplay && out->cinematic;
}

static int compare_blends(gconstpointer a, gconstpointer b) {
    LqTick first = ((const LqPlanGameplayBlend *)a)->blend->blend_in.start;
    LqTick second = ((const LqPlanGameplayBlend *)b)->blend->blend_in.start;
    return (first > second) - (first < second);
}

/* Outside a blend the view is the cuts' if there are any, else the gameplay camera; an edge is
 * smooth where the blend has the same there. */
static void add_breaks(const LqPlanTimeline *timeline, const LqPlanGameplayBlend *placed,
                       GArray *breaks) {
    const LqGameplayBlend *blend = placed->blend;
    gboolean has_cuts = timeline->cuts.count > 0;
    gboolean changes_camera = !has_cuts && placed > timeline->blends.items &&
                              placed[-1].gameplay->target != placed->gameplay->target;
    if (has_cuts != (blend->blend_in.start == blend->blend_in.end) || changes_camera)
        g_array_append_val(breaks, blend->blend_in.start);
    if (has_cuts != (blend->blend_out.start == blend->blend_out.end))
        g_array_append_val(breaks, blend->blend_out.end);
}

void lq_prepare_gameplay_blends(LqScope *scope, GArray *breaks) {
    g_autoptr(GArray) blends = g_array_new(FALSE, FALSE, sizeof(LqPlanGameplayBlend));
    LQ_EACH_PART (blend, scope, LQ_PART_GAMEPLAY_BLEND, scope->sequence->gameplay_blends) {
        LqPlanGameplayBlend placed;
        if (place(scope, *blend, &placed))
            g_array_append_val(blends, placed);
    }
    g_array_sort(blends, compare_blends);
    LqPlanTimeline *timeline = scope->timeline;
    timeline->blends.items = lq_prepare_copy(scope->preparation, blends);
    timeline->blends.count = blends->len;
    LQ_EACH (placed, timeline->blends) {
        const LqGameplayBlend *before = placed > timeline->blends.items ? placed[-1].blend : NULL;
        if (before && get_extent(before).end > get_extent(placed->blend).start)
            lq_problem_add_id(lq_report(lq_locate(scope, LQ_PART_GAMEPLAY_BLEND, placed->blend->id),
                                        LQ_PROBLEM_CONFLICT, _("Move one"),
                                        _("It starts before the gameplay blend \"%s\" has ended"),
                                        before->id),
                              before->id);
        add_breaks(timeline, placed, breaks);
    }
}
