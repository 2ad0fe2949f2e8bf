/* The steps of lq_plan_prepare, in order. */
#include "eval/prepare/prepare.h"

#define MAX_EXPOSURE 64

static void check_header(const LqScope *scope) {
    const LqSequence *sequence = scope->sequence;
    LqLocation where = lq_locate(scope, LQ_PART_COUNT, NULL);
    if (sequence->ticks_per_second == 0)
        lq_refuse(lq_locate_member(where, "ticks_per_second"), LQ_PROBLEM_BAD_VALUE,
                  _("has 0 ticks a second"),
                  _("Give 1 or more; 705600000 suits every common frame rate"));
    if (sequence->rate.num == 0)
        lq_refuse(lq_locate_member(where, "rate"), LQ_PROBLEM_BAD_VALUE, _("has a frame rate of 0"),
                  _("Give a rate above zero"));
    if (!(fabs(sequence->exposure) <= MAX_EXPOSURE))
        lq_refuse(lq_locate_member(where, "exposure"), LQ_PROBLEM_BAD_VALUE,
                  _("has an exposure that is out of range"), _("Give -64 to 64 stops"));
    lq_check_span(lq_locate_member(where, "range"), LQ_ITEM_SEQUENCE, sequence);
}

/* Only the root's are used. */
static void check_outputs(const LqScope *scope) {
    for (guint i = 0; !scope->parent && i < scope->sequence->outputs.count; i++) {
        const LqOutput *output = scope->sequence->outputs.items[i];
        LqLocation where =
            lq_locate_member(lq_locate(scope, LQ_PART_OUTPUT, output->id), "settings");
        g_autoptr(LqProblems) faults = lq_problems_new();
        lq_render_settings_check(&output->settings, "", faults);
        for (guint fault = 0; fault < lq_problems_count(faults); fault++)
            lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Change the value"),
                      _("%s has a bad setting: %s"), lq_subject(where),
                      lq_problems_get(faults, fault)->message);
    }
}

static void prepare_views(LqScope *scope) {
    g_autoptr(GArray) breaks = g_array_new(FALSE, FALSE, sizeof(LqTick));
    lq_prepare_cuts(scope, breaks);
    lq_prepare_gameplay_blends(scope, breaks);
    g_array_sort(breaks, lq_compare_ticks);
    scope->timeline->breaks.items = lq_prepare_copy(scope->preparation, breaks);
    scope->timeline->breaks.count = breaks->len;
}

static void prepare_timeline(LqPreparation *preparation, LqPlanTimeline *timeline,
                             const LqScope *parent) {
    LqScope scope = {preparation, preparation->plan, timeline, timeline->sequence, parent};

    timeline->index = scope.plan->timelines->len;
    g_ptr_array_add(scope.plan->timelines, timeline);

    timeline->map = lq_time_map_new(scope.sequence);
    g_ptr_array_add(scope.plan->blocks, (gpointer)timeline->map);
    lq_prepare_charge(preparation, LQ_LIMIT_BYTES,
                      scope.sequence->cuts.count * sizeof(LqTimeSegment));
    check_header(&scope);
    lq_check_parameters(&scope);
    lq_check_ids_and_spans(&scope);
    check_outputs(&scope);
    lq_prepare_bindings(&scope);
    lq_check_references(&scope);
    lq_prepare_rails(&scope);
    lq_prepare_tracks(&scope);
    lq_find_clips(&scope);
    lq_prepare_sounds(&scope);
    lq_prepare_markers(&scope);
    LQ_EACH_PART (LqSubsequence, instance, &scope, LQ_PART_SUBSEQUENCE) {
        LqPlanTimeline *child = lq_prepare_subsequence(&scope, instance);
        g_hash_table_insert(scope.built[LQ_PART_SUBSEQUENCE], (char *)instance->id, child);
        if (child)
            prepare_timeline(preparation, child, &scope);
    }
    prepare_views(&scope);
    lq_prepare_titles(&scope); /* last, so that they are in front of its children's */

    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++) {
        g_ptr_array_unref(scope.parts[kind]);
        g_hash_table_unref(scope.built[kind]);
    }
}

static int compare_writers(gconstpointer a, gconstpointer b) {
    return (int)lq_writer_get_kind(a) - (int)lq_writer_get_kind(b);
}

static void index_writers(LqPlan *plan) {
    g_array_sort(plan->writers, compare_writers);
    for (guint i = 0; i < plan->writers->len; i++) {
        const LqChannelWriter *writer = lq_plan_get_writer(plan, i);
        if (writer->track && !writer->timeline->parent)
            g_hash_table_insert(plan->root_tracks, (char *)writer->id, GUINT_TO_POINTER(i + 1));
        plan->may_be_orthographic |= writer->channel == LQ_CHANNEL_PROJECTION;
    }
    LQ_EACH_IN_ARRAY (const LqPlanTarget, target, plan->targets)
        plan->may_be_orthographic |=
            !target->is_joint &&
            g_array_index(plan->base, double, target->block + LQ_SLOT_PROJECTION) != 0;
}

static LqPlan *prepare(const LqWorld *world, const LqSequence *sequence, const LqLimits *limits,
                       LqProblems *problems) {
    g_autoptr(LqProblems) found = lq_problems_new();
    g_autoptr(GArray) clips = g_array_new(FALSE, FALSE, sizeof(LqFoundClip));
    LqPreparation preparation = {lq_plan_new(world, sequence), *limits, .problems = found,
                                 .clips = clips};
    /* A frame keeps morph weights in a target's block, animated or not. */
    for (guint node = 0; node < world->nodes.count; node++)
        if (world->nodes.items[node].morph_count > 0)
            lq_prepare_target(&preparation, node);
    LqPlanTimeline *root = lq_prepare_alloc(&preparation, 1, sizeof *root);
    root->sequence = sequence;
    prepare_timeline(&preparation, root, NULL);

    lq_prepare_mixers(&preparation);
    index_writers(preparation.plan);
    lq_check_writers(&preparation);
    lq_check_clip_planes(&preparation);
    lq_check_attachments(&preparation);
    lq_prepare_pose_order(&preparation);
    lq_sort_events(preparation.plan);
    g_clear_pointer(&preparation.index, lq_world_index_free);
    lq_merge_problems(found, problems);
    return preparation.plan;
}

LqPlan *lq_plan_prepare(const LqWorld *world, const LqSequence *sequence, const LqLimits *limits,
                        LqProblems *problems) {
    g_autoptr(LqPlan) plan =
        prepare(world, sequence, limits ? limits : &lq_default_limits, problems);
    return lq_problems_count_errors(problems) == 0 ? g_steal_pointer(&plan) : NULL;
}

LqPlan *lq_plan_prepare_preview(const LqWorld *world, const LqSequence *sequence,
                                LqProblems *problems) {
    return prepare(world, sequence, &lq_default_limits, problems);
}
