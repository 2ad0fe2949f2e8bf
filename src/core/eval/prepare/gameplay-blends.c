/* Gameplay blends: their cameras, windows and control states. */
#include "eval/prepare/prepare.h"

static gboolean check_windows(const LqGameplayBlend *blend, LqLocation where) {
    LqRange in = blend->blend_in, out = blend->blend_out;
    if (in.start <= in.end && in.end <= out.start && out.start <= out.end)
        return TRUE;
    lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Put these four times in order"),
              _("%s blends in from %s to %s, and out from %s to %s"), lq_subject(where),
              lq_name_tick(where, in.start), lq_name_tick(where, in.end),
              lq_name_tick(where, out.start), lq_name_tick(where, out.end));
    return FALSE;
}

static void check_control_states(const LqGameplayBlend *blend, LqLocation where) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) states = g_ptr_array_new();
    LQ_EACH (state, blend->control_states) {
        g_autofree char *member = g_strdup_printf("control_states[\"%s\"]", state->id);
        lq_check_id(lq_locate_member(where, member), state->id, seen);
        if (lq_check_span(lq_locate_member(where, member), LQ_ITEM_CONTROL_STATE, state))
            g_ptr_array_add(states, (gpointer)state);
    }
    where.member = "control_states";
    lq_sort_and_check_overlaps(states, LQ_ITEM_CONTROL_STATE, where);
    LqTick covered = blend->blend_in.start;
    LQ_EACH_POINTER (const LqControlState, state, states)
        if (state->range.start <= covered)
            covered = MAX(covered, state->range.end);
    if (blend->maintain_control_state && covered < blend->blend_out.end)
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Add or lengthen one"),
                  _("%s must have a control state throughout, but has none at %s"),
                  lq_subject(where), lq_name_tick(where, covered));
}

static gboolean build_blend(const LqScope *scope, const LqGameplayBlend *blend,
                            LqPlanGameplayBlend *out) {
    LqLocation where = lq_locate(scope, LQ_PART_GAMEPLAY_BLEND, blend->id);
    if (!check_windows(blend, where))
        return FALSE;
    check_control_states(blend, where);
    *out = (LqPlanGameplayBlend){blend, lq_scope_find_camera(scope, blend->gameplay_camera),
                                 lq_scope_find_camera(scope, blend->cinematic_camera)};
    return out->gameplay && out->cinematic;
}

/* Outside a blend the view comes from the cuts if there are any, else from the gameplay camera. The
 * view jumps at each end of the blend where the blend shows the other of the two. */
static void add_breaks(const LqPlanTimeline *timeline, const LqPlanGameplayBlend *built,
                       GArray *breaks) {
    const LqGameplayBlend *blend = built->blend;
    gboolean has_cuts = timeline->cuts.count > 0;
    gboolean changes_camera = !has_cuts && built > timeline->blends.items &&
                              built[-1].gameplay->target != built->gameplay->target;
    if (has_cuts != (blend->blend_in.start == blend->blend_in.end) || changes_camera)
        g_array_append_val(breaks, blend->blend_in.start);
    if (has_cuts != (blend->blend_out.start == blend->blend_out.end))
        g_array_append_val(breaks, blend->blend_out.end);
}

void lq_prepare_gameplay_blends(LqScope *scope, GArray *breaks) {
    GPtrArray *parts = scope->parts[LQ_PART_GAMEPLAY_BLEND];
    lq_sort_and_check_overlaps(parts, LQ_PART_GAMEPLAY_BLEND,
                               lq_locate(scope, LQ_PART_COUNT, NULL));
    LqPlanTimeline *timeline = scope->timeline;
    LqPlanGameplayBlend *blends = lq_prepare_alloc(scope->preparation, parts->len, sizeof *blends);
    timeline->blends.items = blends;
    LQ_EACH_PART (LqGameplayBlend, blend, scope, LQ_PART_GAMEPLAY_BLEND)
        if (build_blend(scope, blend, &blends[timeline->blends.count]))
            add_breaks(timeline, &blends[timeline->blends.count++], breaks);
}
