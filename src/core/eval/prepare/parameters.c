/* What a child declares, what an instance passes, and which of the two a key takes. */
#include "base/spelling.h"
#include "eval/prepare/prepare.h"

static const LqParameter *find_parameter(const LqSequence *sequence, const char *name,
                                         LqLocation where) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    LQ_EACH (parameter, sequence->parameters) {
        if (g_str_equal(parameter->name, name))
            return parameter;
        g_ptr_array_add(names, (char *)parameter->name);
    }
    lq_problem_suggest(lq_report(where, LQ_PROBLEM_BAD_REFERENCE, NULL,
                                 _("%s uses the parameter \"%s\", which is not declared"),
                                 lq_subject(where), name),
                       name, names);
    return NULL;
}

static void check_shape(LqLocation where, const char *name, LqType type, const LqValue *value) {
    if (value->shape != lq_type_get_shape(type))
        lq_report(where, LQ_PROBLEM_WRONG_TYPE, _("Change its value or its type"),
                  _("The value of the parameter \"%s\" is not of its type, %s"), name,
                  lq_type_get_name(type));
}

static gboolean check_type(LqLocation where, const LqParameter *parameter, LqType used) {
    if (parameter->type == used)
        return TRUE;
    lq_report(where, LQ_PROBLEM_WRONG_TYPE, _("Make the two types the same"),
              _("The parameter \"%s\" is declared as %s, but used as %s"), parameter->name,
              lq_type_get_name(parameter->type), lq_type_get_name(used));
    return FALSE;
}

void lq_check_parameters(const LqScope *scope) {
    LqLocation where = lq_locate_member(lq_locate(scope, LQ_PART_COUNT, NULL), "parameters");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    LQ_EACH (parameter, scope->sequence->parameters)
        if (lq_check_id(where, parameter->name, seen))
            check_shape(where, parameter->name, parameter->type, &parameter->fallback);
}

static gboolean applies_to(const LqArgument *argument, const char *name, const LqTrack *track) {
    return g_str_equal(argument->name, name) &&
           (!argument->binding || g_str_equal(argument->binding, track->binding)) &&
           (!argument->track || g_str_equal(argument->track, track->id));
}

static gboolean check_target(const LqSequence *child, const LqArgument *argument,
                             LqLocation where) {
    if (!argument->binding && !argument->track) {
        lq_report(where, LQ_PROBLEM_BAD_REFERENCE,
                  _("Choose a binding or a track of the sub-sequence for it"),
                  _("%s sets the parameter \"%s\" for no binding and no track"), lq_subject(where),
                  argument->name);
        return FALSE;
    }
    if ((argument->binding &&
         !lq_check_reference(child, LQ_PART_BINDING, argument->binding, where)) ||
        (argument->track && !lq_check_reference(child, LQ_PART_TRACK, argument->track, where)))
        return FALSE;
    const LqTrack *track =
        argument->track ? lq_sequence_find(child, LQ_PART_TRACK, argument->track) : NULL;
    if (!track || applies_to(argument, argument->name, track))
        return TRUE;
    LqLocation inside = {where.preparation, child};
    lq_report(where, LQ_PROBLEM_BAD_REFERENCE, _("Choose just one of the two"),
              _("%s sets the parameter \"%s\" for the track \"%s\", which does not belong to the "
                "binding \"%s\""),
              lq_subject(where), argument->name,
              lq_name_sibling(inside, LQ_PART_TRACK, argument->track),
              lq_name_sibling(inside, LQ_PART_BINDING, argument->binding));
    return FALSE;
}

static gboolean share_keys(const LqSequence *child, const LqArgument *a, const LqArgument *b) {
    const char *id = a->track ? a->track : b->track;
    if (!id)
        return g_str_equal(a->name, b->name) && g_strcmp0(a->binding, b->binding) == 0;
    const LqTrack *track = lq_sequence_find(child, LQ_PART_TRACK, id);
    return track && applies_to(a, a->name, track) && applies_to(b, a->name, track);
}

static void check_argument(const LqSubsequence *instance, const LqArgument *argument,
                           LqLocation where) {
    const LqParameter *parameter = find_parameter(instance->child, argument->name, where);
    if (parameter)
        check_type(where, parameter, argument->type);
    check_shape(where, argument->name, argument->type, &argument->value);
    if (!check_target(instance->child, argument, where))
        return;
    for (const LqArgument *other = instance->arguments.items; other < argument; other++)
        if (share_keys(instance->child, argument, other))
            lq_report(where, LQ_PROBLEM_REPEATED, _("Remove one"),
                      _("%s sets the parameter \"%s\" twice for the same keys"), lq_subject(where),
                      argument->name);
}

void lq_check_arguments(const LqScope *scope, const LqSubsequence *instance) {
    LqLocation where =
        lq_locate_member(lq_locate(scope, LQ_PART_SUBSEQUENCE, instance->id), "parameters");
    LQ_EACH (argument, instance->arguments)
        check_argument(instance, argument, where);
}

const LqValue *lq_resolve_parameter(const LqKeyContext *context, const LqKey *key) {
    const LqParameter *parameter =
        find_parameter(context->scope->sequence, key->parameter, context->where);
    if (!parameter || !check_type(context->where, parameter, context->property->type))
        return NULL;
    const LqSubsequence *instance = context->scope->timeline->instance;
    if (instance && context->track)
        LQ_EACH (argument, instance->arguments)
            if (applies_to(argument, key->parameter, context->track) &&
                argument->value.shape == lq_type_get_shape(parameter->type))
                return &argument->value;
    return &parameter->fallback;
}
