/* From authored keys to a curve: values, tangents, and what happens between them. */
#include "eval/curve/curve-bounds.h"
#include "eval/path/rail.h"
#include "eval/prepare/prepare.h"

static gboolean refuse(const LqKeyContext *context, const LqKey *key, LqProblemKind kind,
                       const char *message, const char *repair) {
    LqLocation where = context->where;
    lq_report(where, kind, repair, _("%s has a bad key at %s: %s"), lq_subject(where),
              lq_name_tick(where, key->tick),
              lq_phrase(where.preparation->problems, "%s", message));
    return FALSE;
}

/* For members that only a text editor can put together, so `repair` names them as the file does. */
static gboolean refuse_members(const LqKeyContext *context, const LqKey *key, const char *message,
                               const char *repair) {
    return refuse(context, key, LQ_PROBLEM_BAD_VALUE, message,
                  lq_phrase_with_label(context->where.preparation->problems, repair,
                                       _("Delete the key, and set it again")));
}

static gboolean check_spacing(const LqKeyContext *context, const LqKey *key) {
    const LqKey *before = key - 1;
    if (key->tick == before->tick)
        return refuse(context, key, LQ_PROBLEM_REPEATED, _("another key has the same time"),
                      _("Move or remove one"));
    if (key->tick < before->tick)
        return refuse(context, key, LQ_PROBLEM_BAD_VALUE, _("it is listed after a later key"),
                      _("Sort the keys"));
    return key->tick - before->tick <= LQ_MAX_EXACT_TICK ||
           refuse(context, key, LQ_PROBLEM_LIMIT, _("the key before is more than 2^53 ticks away"),
                  _("Add a key between them"));
}

static gboolean follow_rail(const LqKeyContext *context, const LqKey *key, LqValue *out) {
    LqChannel channel = lq_property_get_channel(context->property);
    if (channel != LQ_CHANNEL_TRANSLATION && channel != LQ_CHANNEL_ROTATION)
        return refuse(context, key, LQ_PROBLEM_BAD_CHANNEL,
                      _("only a position or a rotation can be locked to a rail"),
                      _("Give the key a value"));
    const LqPlanRail *rail = lq_scope_find(context->scope, LQ_PART_RAIL, key->rail);
    if (!rail)
        return FALSE;
    LqTime time = lq_time_from_tick(key->tick);
    double distance = key->distance ? *key->distance : lq_rail_get_distance(rail, time);
    LqInterval at = {distance, distance};
    if (!lq_check_rail_distances(context->where, rail, at) ||
        (channel == LQ_CHANNEL_ROTATION && !lq_check_rail_frames(context->where, rail, at)))
        return FALSE;
    *out = lq_rail_get_value(rail, channel, distance, time);
    return TRUE;
}

static gboolean store_value(const LqKeyContext *context, const LqKey *key, double *out) {
    if ((key->value.shape != LQ_SHAPE_NONE) + (key->parameter != NULL) + (key->rail != NULL) != 1)
        return refuse_members(context, key,
                              _("it needs exactly one of a value, a parameter and a rail"),
                              _("Give it one of \"value\", \"parameter\" and \"rail\""));
    if (key->distance && !key->rail)
        return refuse_members(context, key, _("it has a distance along a rail, but no rail"),
                              _("Give it a \"rail\", or remove its \"distance\""));
    LqValue on_rail = {0};
    const LqValue *value = key->parameter ? lq_resolve_parameter(context, key)
                           : key->rail    ? &on_rail
                                          : &key->value;
    if (!value || (key->rail && !follow_rail(context, key, &on_rail)))
        return FALSE;
    if (!lq_property_allows(context->property, value))
        return refuse(context, key, LQ_PROBLEM_BAD_VALUE,
                      lq_property_describe_fault(context->where.preparation->problems,
                                                 context->property, value),
                      _("Change the key's value"));
    lq_value_to_numbers(context->property, value, out);
    return TRUE;
}

static gboolean is_slope(const LqKeyContext *context, const LqValue *slope) {
    gboolean fits = slope->shape == lq_type_get_shape(context->property->type);
    for (guint i = 0; i < lq_shape_count_parts(slope->shape); i++)
        fits &= lq_constraint_allows(LQ_CONSTRAINT_NONE, slope->parts[i]);
    return fits;
}

static gboolean check_tangents(const LqKeyContext *context, const LqKey *key) {
    gboolean has_in = key->in.shape != LQ_SHAPE_NONE, has_out = key->out.shape != LQ_SHAPE_NONE;
    if (key->tangents == LQ_TANGENTS_BROKEN)
        return (is_slope(context, &key->in) && is_slope(context, &key->out)) ||
               refuse_members(context, key, _("broken tangents need two slopes"),
                              _("Give \"in\" and \"out\", each with as many numbers as the value"));
    if (key->tangents == LQ_TANGENTS_JOINED)
        return (is_slope(context, &key->out) && (!has_in || lq_value_equal(&key->in, &key->out))) ||
               refuse_members(
                   context, key, _("joined tangents need exactly one slope"),
                   _("Give \"out\", with as many numbers as the value, or make the tangents "
                     "\"broken\""));
    return (!has_in && !has_out) ||
           refuse_members(context, key, _("automatic and flat tangents take no slopes"),
                          _("Set \"tangents\" to \"joined\" or \"broken\", or remove the slopes"));
}

static gboolean store_interpolation(const LqKeyContext *context, const LqKey *key,
                                    LqInterpolation *out) {
    gboolean is_discrete = lq_type_is_discrete(context->property->type);
    LqInterpolation usual = is_discrete ? LQ_INTERPOLATION_STEP : LQ_INTERPOLATION_LINEAR;
    *out = key->interpolation == LQ_INTERPOLATION_DEFAULT ? usual : key->interpolation;
    if (is_discrete && (*out != LQ_INTERPOLATION_STEP || key->tangents != LQ_TANGENTS_AUTO))
        return refuse_members(context, key, _("an on-or-off value or a choice can only step"),
                              _("Remove the key's \"interpolation\" and \"tangents\""));
    return check_tangents(context, key);
}

static void store_slopes(const LqKeyContext *context, LqKeys keys, LqCurve *curve) {
    gsize size = curve->width * sizeof(double);
    curve->slopes = lq_prepare_alloc(context->scope->preparation, (gsize)keys.count * 2, size);
    for (guint i = 0; i < keys.count; i++) {
        const LqKey *key = &keys.items[i];
        double *in = lq_curve_get_slope(curve, i, FALSE), *out = lq_curve_get_slope(curve, i, TRUE);
        if (key->tangents == LQ_TANGENTS_AUTO)
            lq_curve_compute_slope(curve, i, out);
        else if (key->tangents != LQ_TANGENTS_FLAT)
            memcpy(out, key->out.parts, size);
        memcpy(in, key->tangents == LQ_TANGENTS_BROKEN ? key->in.parts : out, size);
    }
}

/* A phrase for how the curve leaves its channel's range after `key`, or NULL if it does not. */
static const char *describe_overshoot(const LqKeyContext *context, const LqCurve *curve,
                                      guint key) {
    LqProblems *problems = context->where.preparation->problems;
    const LqProperty *property = context->property;
    if (property->type == LQ_TYPE_QUATERNION)
        return lq_curve_span_keeps_rotation(curve, key)
                   ? NULL
                   : lq_phrase(problems,
                               _("it passes through the zero quaternion, which is not a rotation"));
    for (guint part = 0; part < curve->width; part++) {
        LqInterval bounds = lq_curve_bound_span(curve, key, part);
        LqConstraint constraint =
            lq_constraint_along_span(property->constraint, lq_curve_get_value(curve, key)[part]);
        if (lq_constraint_allows_range(constraint, bounds.low, bounds.high))
            continue;
        double worst = lq_constraint_allows(constraint, bounds.low) ? bounds.high : bounds.low;
        /* Six digits are enough, unless they hide the fault. */
        LqShortText digits;
        double rounded =
            g_ascii_strtod(g_ascii_formatd(digits.text, sizeof digits.text, "%.6g", worst), NULL);
        return lq_phrase(
            problems, _("%s must be %s"), lq_name_property(problems, property),
            lq_constraint_describe_fault(
                problems, constraint, lq_constraint_allows(constraint, rounded) ? worst : rounded));
    }
    return NULL;
}

static gboolean check_span(const LqKeyContext *context, const LqCurve *curve, guint key) {
    LqLocation where = context->where;
    const char *fault = describe_overshoot(context, curve, key);
    if (fault)
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Flatten the tangents, or make them automatic"),
                  _("%s overshoots between %s and %s: %s"), lq_subject(where),
                  lq_name_tick(where, curve->ticks[key]),
                  lq_name_tick(where, curve->ticks[key + 1]), fault);
    return !fault;
}

static gboolean check_signs(const LqKeyContext *context, LqKeys keys, const LqCurve *curve) {
    if (context->property->constraint != LQ_CONSTRAINT_NOT_ZERO)
        return TRUE;
    for (gsize i = curve->width; i < (gsize)keys.count * curve->width; i++)
        if ((curve->values[i] < 0) != (curve->values[i - curve->width] < 0) &&
            keys.items[i / curve->width - 1].interpolation != LQ_INTERPOLATION_STEP)
            return refuse(context, &keys.items[i / curve->width], LQ_PROBLEM_BAD_VALUE,
                          _("a scale can change its sign only in a step"),
                          _("Make the key before it a step, or keep the sign of each axis"));
    return TRUE;
}

static LqCurve allocate(const LqKeyContext *context, guint count) {
    LqPreparation *preparation = context->scope->preparation;
    guint width = lq_property_count_numbers(context->property);
    return (LqCurve){count,
                     width,
                     (double)MAX(context->scope->sequence->ticks_per_second, 1),
                     lq_prepare_alloc(preparation, count, sizeof(LqTick)),
                     lq_prepare_alloc(preparation, count, width * sizeof(double)),
                     lq_prepare_alloc(preparation, count, sizeof(LqInterpolation)),
                     lq_prepare_alloc(preparation, count, sizeof(LqTangents))};
}

gboolean lq_prepare_curve(const LqKeyContext *context, LqKeys keys, LqCurve *out) {
    if (!lq_prepare_charge(context->scope->preparation, LQ_LIMIT_KEYS, keys.count))
        return FALSE;
    LqCurve curve = allocate(context, keys.count);
    gboolean is_valid = TRUE, needs_slopes = FALSE;
    for (guint i = 0; i < keys.count; i++) {
        const LqKey *key = &keys.items[i];
        curve.ticks[i] = key->tick;
        curve.tangents[i] = key->tangents;
        is_valid &= i == 0 || check_spacing(context, key);
        is_valid &= store_value(context, key, curve.values + (gsize)i * curve.width);
        is_valid &= store_interpolation(context, key, &curve.spans[i]);
        needs_slopes |=
            key->interpolation == LQ_INTERPOLATION_CUBIC || key->tangents != LQ_TANGENTS_AUTO;
    }
    if (!is_valid || !check_signs(context, keys, &curve))
        return FALSE;
    if (needs_slopes)
        store_slopes(context, keys, &curve);
    for (guint i = 0; needs_slopes && i + 1 < keys.count; i++)
        is_valid &= !lq_curve_may_overshoot(&curve, i) || check_span(context, &curve, i);
    if (is_valid)
        *out = curve;
    return is_valid;
}

gboolean lq_prepare_number_curve(const LqScope *scope, LqLocation where, const LqTrack *track,
                                 LqKeys keys, LqCurve *out) {
    LqProperty number = {.path = where.member, .type = LQ_TYPE_FLOAT, .label = N_("Value")};
    return lq_prepare_curve(&(LqKeyContext){scope, where, &number, track}, keys, out);
}
