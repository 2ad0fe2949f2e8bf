/* From an instance of a sub-sequence to a timeline. */
#include "eval/prepare/prepare.h"
#include "model/sequence-file.h"

static gboolean check_timing(const LqSubsequence *instance, LqLocation where) {
    if (instance->start > G_MAXUINT64 - instance->duration)
        return lq_refuse(lq_locate_member(where, "duration"), LQ_PROBLEM_BAD_VALUE,
                         _("ends after the last 64-bit tick"), _("Shorten it"));
    return instance->speed.num > 0 ||
           lq_refuse(lq_locate_member(where, "speed"), LQ_PROBLEM_BAD_VALUE, _("has a speed of 0"),
                     _("Give a speed above zero"));
}

static gboolean check_overrides(const LqScope *scope, const LqSubsequence *instance,
                                LqLocation where) {
    gboolean is_valid = TRUE;
    LQ_EACH (override, instance->binding_overrides)
        is_valid &= lq_check_reference(instance->child, LQ_PART_BINDING, override->child, where) &&
                    g_hash_table_contains(scope->built[LQ_PART_BINDING], override->parent);
    return is_valid;
}

static LqTick wrap(LqTick tick, LqRange range) {
    LqTick length = range.end - range.start;
    if (tick >= range.start)
        return range.start + (tick - range.start) % length;
    return range.end - 1 - (range.start - tick - 1) % length;
}

static gboolean set_timing(const LqScope *scope, LqPlanTimeline *timeline, LqLocation where) {
    const LqSubsequence *instance = timeline->instance;
    const LqSequence *child = instance->child;
    if (child->ticks_per_second == 0 || child->range.start >= child->range.end)
        return lq_refuse(where, LQ_PROBLEM_BAD_VALUE, _("has an empty range, or 0 ticks a second"),
                         _("Open it and repair it"));
    timeline->window = (LqRange){instance->start, instance->start + instance->duration};
    timeline->source_start = instance->source_start ? *instance->source_start : child->range.start;
    if (instance->loop)
        timeline->source_start = wrap(timeline->source_start, child->range);
    LqRatio timebases =
        lq_ratio_new(child->ticks_per_second, MAX(scope->sequence->ticks_per_second, 1));
    LqTime end;
    return (lq_ratio_multiply(instance->speed, timebases, &timeline->scale) &&
            lq_time_scale(lq_time_from_tick(instance->duration), timeline->scale, &end) &&
            lq_time_add_ticks(end, timeline->source_start, &end)) ||
           lq_refuse(where, LQ_PROBLEM_LIMIT,
                     _("would need more than 64 bits for its ticks at this speed"),
                     _("Use a lower or simpler speed, or a shorter duration"));
}

LqPlanTimeline *lq_prepare_subsequence(const LqScope *scope, const LqSubsequence *instance) {
    LqLocation where = lq_locate(scope, LQ_PART_SUBSEQUENCE, instance->id);
    gboolean is_valid = check_timing(instance, where);
    if (!instance->child) {
        lq_report(where, LQ_PROBLEM_UNREADABLE, _("Repair that file, or remove the sub-sequence"),
                  _("%s cannot play, because %s could not be loaded"), lq_subject(where),
                  instance->path);
        return NULL;
    }
    if (scope->timeline->depth >= LQ_MAX_NESTING)
        is_valid = lq_refuse(where, LQ_PROBLEM_LIMIT, _("is nested more than 32 deep"),
                             _("Remove a level"));
    is_valid &= check_overrides(scope, instance, lq_locate_member(where, "binding_overrides"));
    lq_check_arguments(scope, instance);
    if (!is_valid || !lq_prepare_charge(scope->preparation, LQ_LIMIT_INSTANCES, 1))
        return NULL;
    LqPlanTimeline *timeline = lq_prepare_alloc(scope->preparation, 1, sizeof *timeline);
    *timeline = (LqPlanTimeline){.id = lq_scope_qualify(scope, instance->id),
                                 .depth = scope->timeline->depth + 1,
                                 .sequence = instance->child,
                                 .parent = scope->timeline,
                                 .instance = instance};
    return set_timing(scope, timeline, where) ? timeline : NULL;
}
