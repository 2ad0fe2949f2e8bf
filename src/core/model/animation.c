#include "model/animation.h"

/* These forms are stored only in cooked assets. */
// clang-format off
#define FIELD(Type, member, form) LQ_FIELD(Type, member, #member, form, 0)
#define REQUIRED(Type, member, form) LQ_FIELD(Type, member, #member, form, LQ_FIELD_REQUIRED)

static const LqForm times_form = LQ_RECORD_FORM(LqKeyTimes, LQ_JSON_INLINE, NULL,
    REQUIRED(LqKeyTimes, ticks, LQ_ARRAY_OF(&lq_form_whole, LQ_JSON_INLINE)),
    REQUIRED(LqKeyTimes, spans, LQ_ARRAY_OF(&lq_form_interpolation, LQ_JSON_INLINE)));

static const LqForm curve_form = LQ_RECORD_FORM(LqAnimationCurve, LQ_JSON_INLINE, NULL,
    FIELD(LqAnimationCurve, node, &lq_form_index),
    REQUIRED(LqAnimationCurve, channel, &lq_form_text),
    FIELD(LqAnimationCurve, times, &lq_form_index),
    REQUIRED(LqAnimationCurve, values, &lq_form_numbers),
    FIELD(LqAnimationCurve, slopes, &lq_form_numbers));

const LqForm lq_form_animation = LQ_RECORD_FORM(LqAnimation, LQ_JSON_BLOCK, NULL,
    FIELD(LqAnimation, name, &lq_form_text),
    FIELD(LqAnimation, index, &lq_form_index),
    FIELD(LqAnimation, length, &lq_form_whole),
    FIELD(LqAnimation, times, LQ_ARRAY_OF(&times_form, LQ_JSON_BLOCK)),
    FIELD(LqAnimation, curves, LQ_ARRAY_OF(&curve_form, LQ_JSON_BLOCK)),
    LQ_FIELD(LqAnimation, fault, "fault", &lq_form_text, LQ_FIELD_UNSTORED),
    LQ_FIELD(LqAnimation, omission, "omission", &lq_form_text, LQ_FIELD_UNSTORED));
// clang-format on

void lq_animation_unref(LqAnimation *animation) {
    lq_record_unref(&lq_form_animation, animation);
}

char *lq_animation_get_label(const LqAnimation *animation) {
    return animation->name ? g_strdup(animation->name)
                           : g_strdup_printf(_("Animation %u"), animation->index);
}

static gboolean are_valid(const LqKeyTimes *times) {
    for (guint i = 1; i < times->ticks.count; i++)
        if (times->ticks.items[i] <= times->ticks.items[i - 1])
            return FALSE;
    return times->ticks.count > 0 && times->spans.count == times->ticks.count;
}

static gboolean fits(const LqAnimationCurve *curve, const LqKeyTimes *times) {
    LQ_EACH (span, times->spans)
        if (*span == LQ_INTERPOLATION_CUBIC &&
            curve->slopes.count != (gsize)2 * curve->values.count)
            return FALSE;
    LQ_EACH (value, curve->values)
        if (!lq_constraint_allows(LQ_CONSTRAINT_NONE, *value))
            return FALSE;
    return curve->values.count % times->ticks.count == 0;
}

gboolean lq_animation_is_valid(const LqAnimation *animation) {
    for (guint i = 0; i < animation->times.count; i++)
        if (!are_valid(&animation->times.items[i]))
            return FALSE;
    LQ_EACH (curve, animation->curves)
        if (curve->times >= animation->times.count ||
            !fits(curve, &animation->times.items[curve->times]))
            return FALSE;
    return animation->length <= LQ_MAX_EXACT_TICK;
}
