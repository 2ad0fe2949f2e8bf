/* From an instance of a sub-sequence to a timeline. */
#include "eval/prepare/prepare.h"
#include "model/sequence-file.h"

static gboolean refuse(LqLocation where, LqProblemKind kind, const char *message,
                       const char *repair) {
    lq_report(where, kind, repair, "%s", message);
    return FALSE;
}

static gboolean check_timing(const LqInstance *instance, LqLocation where) {
    gboolean is_sound = TRUE;
    if (instance->duration == 0 || instance->start > G_MAXUINT64 - instance->duration)
        is_sound = refuse(lq_locate_member(where, "duration"), LQ_PROBLEM_BAD_VALUE,
                          _("The instance is empty, or ends after the last tick"),
                          _("Change its duration"));
    if (instance->speed.num == 0)
        is_sound = refuse(lq_locate_member(where, "speed"), LQ_PROBLEM_BAD_VALUE,
                          _("The speed is zero"), _("Give one above zero"));
    return is_sound;
}

static gboolean check_overrides(const LqScope *scope, const LqInstance *instance,
                                LqLocation where) {
    gboolean is_sound = TRUE;
    LQ_EACH (override, instance->binding_overrides) {
        is_sound &= lq_check_reference(instance->child, LQ_PART_BINDING, override->child, where);
        is_sound &= lq_check_reference(scope->sequence, LQ_PART_BINDING, override->parent, where);
    }
    return is_sound;
}

static LqTick wrap(LqTick tick, LqRange range) {
    LqTick length = range.end - range.start;
    if (tick >= range.start)
        return range.start + (tick - range.start) % length;
    return range.end - 1 - (range.start - tick - 1) % length;
}

static gboolean lay_timing(const LqScope *scope, LqPlanTimeline *timeline, LqLocation where) {
    const LqInstance *instance = timeline->instance;
    const LqSequence *child = instance->child;
    if (child->ticks_per_second == 0 || child->range.start >= child->range.end)
        return refuse(where, LQ_PROBLEM_BAD_VALUE,
                      _("The child has an empty range, or no ticks in a second"),
                      _("Repair the child"));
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
           refuse(where, LQ_PROBLEM_LIMIT,
                  _("At this speed the child's ticks do not fit in 64 bits"),
                  _("Use a lower or simpler speed, or a shorter duration"));
}

LqPlanTimeline *lq_prepare_instance(const LqScope *scope, const LqInstance *instance) {
    LqLocation where = lq_locate(scope, LQ_PART_INSTANCE, instance->id);
    gboolean is_sound = check_timing(instance, where);
    if (!instance->child) {
        lq_report(where, LQ_PROBLEM_UNREADABLE, _("Repair that file, or remove the instance"),
                  _("The sequence %s could not be loaded"), instance->path);
        return NULL;
    }
    if (scope->timeline->depth >= LQ_MAX_NESTING)
        is_sound = refuse(where, LQ_PROBLEM_LIMIT, _("Sub-sequences are nested more than 32 deep"),
                          _("Remove a level"));
    is_sound &= check_overrides(scope, instance, lq_locate_member(where, "binding_overrides"));
    lq_check_arguments(scope, instance);
    if (!is_sound || !lq_prepare_charge(scope->preparation, LQ_LIMIT_INSTANCES, 1))
        return NULL;
    LqPlanTimeline *timeline = lq_prepare_alloc(scope->preparation, 1, sizeof *timeline);
    *timeline = (LqPlanTimeline){.id = lq_scope_qualify(scope, instance->id),
                                 .depth = scope->timeline->depth + 1,
                                 .sequence = instance->child,
                                 .parent = scope->timeline,
                                 .instance = instance};
    return lay_timing(scope, timeline, where) ? timeline : NULL;
}
