/* Checks each clip, and finds its animation. */
#include "base/spelling.h"
#include "eval/prepare/prepare.h"

static void report_unknown(const LqWorld *world, const LqFoundClip *found, LqLocation where) {
    const LqValue *wanted = &found->clip->animation;
    g_autofree char *name = g_strdup(
        wanted->shape == LQ_SHAPE_NAME ? wanted->name : lq_number_format(wanted->number).text);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    LQ_EACH (index, world->models.items[found->model].animations) {
        const LqAnimation *each = world->animations.items[*index];
        g_ptr_array_add(names,
                        each->name ? g_strdup(each->name) : g_strdup_printf("%u", each->index));
    }
    LqProblem *problem = lq_report(where, LQ_PROBLEM_MISSING_TARGET, _("Remove the clip"),
                                   _("The model of \"%s\" has no animation \"%s\""),
                                   lq_name_binding(where, found->binding), name);
    if (names->len > 0) {
        lq_problem_suggest(problem, name, names);
        lq_problem_set_editor_repair(problem, _("Choose another animation, or remove the clip"));
    }
}

static gboolean find_animation(const LqWorld *world, LqFoundClip *found, LqLocation where) {
    const LqValue *wanted = &found->clip->animation;
    found->model = lq_world_find_model(world, found->binding->node);
    if (found->model == LQ_NONE) {
        lq_report(lq_locate_member(where, "binding"), LQ_PROBLEM_MISSING_TARGET,
                  _("Give it the object that places the model"),
                  _("%s is on \"%s\", which has no model"), lq_subject(where),
                  lq_name_binding(where, found->binding));
        return FALSE;
    }
    where = lq_locate_member(where, "animation");
    if (wanted->shape != LQ_SHAPE_NAME && wanted->shape != LQ_SHAPE_NUMBER)
        return lq_refuse(where, LQ_PROBLEM_WRONG_TYPE, _("names no animation"),
                         _("Give a name or an index"));
    const LqAnimation *animation = found->animation =
        lq_world_find_animation(world, found->model, wanted);
    if (!animation)
        report_unknown(world, found, where);
    else if (animation->fault)
        lq_report(where, LQ_PROBLEM_UNREADABLE,
                  _("Export the model again, or choose another animation"),
                  _("%s cannot play, because its animation is damaged: %s"), lq_subject(where),
                  animation->fault);
    else if (animation->omission)
        lq_problem_make_warning(lq_report(where, LQ_PROBLEM_CONVERTED, NULL,
                                          _("%s differs from its animation: %s"), lq_subject(where),
                                          animation->omission));
    return animation && !animation->fault;
}

static gboolean check_timing(const LqSequence *sequence, const LqClip *clip, LqLocation where) {
    if (clip->speed.num == 0)
        return lq_refuse(lq_locate_member(where, "speed"), LQ_PROBLEM_BAD_VALUE,
                         _("has a speed of 0"), _("Give a speed above zero"));
    if (!lq_constraint_allows(LQ_CONSTRAINT_NOT_NEGATIVE, clip->stride))
        return lq_refuse(lq_locate_member(where, "stride"), LQ_PROBLEM_BAD_VALUE,
                         _("has a stride that is out of range"),
                         _("Give a length above zero, or 0 to have it measured"));
    LqTime end;
    return (clip->start <= G_MAXUINT64 - clip->duration &&
            lq_time_scale(lq_time_from_tick(clip->duration), clip->speed, &end) &&
            lq_time_add_ticks(end, clip->source_start, &end) &&
            lq_time_scale(end,
                          lq_ratio_new(LQ_ANIMATION_TICKS_PER_SECOND, sequence->ticks_per_second),
                          &end)) ||
           lq_refuse(where, LQ_PROBLEM_LIMIT,
                     _("would need more than 64 bits for its ticks at this speed"),
                     _("Use a lower or simpler speed, or a shorter duration"));
}

void lq_find_clips(LqScope *scope) {
    LQ_EACH_PART (LqClip, clip, scope, LQ_PART_CLIP) {
        LqLocation where = lq_locate(scope, LQ_PART_CLIP, clip->id);
        where.is_muted = clip->muted;
        LqFoundClip found = {lq_scope_qualify(scope, clip->id), clip, scope->timeline,
                             lq_scope_find(scope, LQ_PART_BINDING, clip->binding)};
        if (found.binding && scope->sequence->ticks_per_second > 0 &&
            check_timing(scope->sequence, clip, where) &&
            find_animation(scope->plan->world, &found, where) && !clip->muted &&
            lq_prepare_charge(scope->preparation, LQ_LIMIT_BYTES, sizeof found))
            g_array_append_val(scope->preparation->clips, found);
    }
}
