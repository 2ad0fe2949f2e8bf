/* Changes a glTF curve's keys into ones that a track can hold. */
#include "gltf-animation.h"

guint64 lq_gltf_animation_choose_timebase(LqRatio rate) {
    guint64 factor = lq_ratio_new(LQ_DEFAULT_TICKS_PER_SECOND, rate.num).den;
    return LQ_DEFAULT_TICKS_PER_SECOND * (factor <= 1000 ? factor : 1);
}

LqTick lq_gltf_snap_time(double seconds, LqRatio rate, guint64 ticks_per_second) {
    const LqRatio rates[] = {
        rate,    {24, 1},       {30, 1},       {25, 1},       {60, 1},  {50, 1},
        {48, 1}, {24000, 1001}, {30000, 1001}, {60000, 1001}, {120, 1}, {1000, 1},
    };
    /* Binary32's own rounding, and that of exporters which pass times through text. */
    double tolerance = 1e-5 + ldexp(seconds, -23);
    for (gsize i = 0; i < G_N_ELEMENTS(rates); i++) {
        double period = (double)rates[i].den / (double)rates[i].num;
        double frame = round(seconds / period);
        if (ticks_per_second % rates[i].num == 0 && fabs(frame * period - seconds) <= tolerance)
            return (LqTick)frame * rates[i].den * (ticks_per_second / rates[i].num);
    }
    return (LqTick)round(seconds * (double)ticks_per_second);
}

typedef struct {
    const LqGltfAnimation *animation;
    LqGltfCurve *curve;
    const LqProperty *property;
    LqProblems *problems;
} Conformer;

static LqKey *get_key(const Conformer *conformer, guint index) {
    return &g_array_index(conformer->curve->keys, LqKey, index);
}

G_GNUC_PRINTF(3, 4)
static void warn(const Conformer *conformer, LqProblemKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lq_problem_make_warning(lq_problems_add_va(conformer->problems, kind,
                                               conformer->animation->path, conformer->curve->place,
                                               format, arguments));
    va_end(arguments);
}

static gboolean is_level(const LqValue *slope) {
    return slope->parts[0] == 0 && slope->parts[1] == 0 && slope->parts[2] == 0 &&
           slope->parts[3] == 0;
}

static gboolean holds_still(const LqKey *from, const LqKey *to) {
    return lq_value_equal(&from->value, &to->value) &&
           (from->interpolation != LQ_INTERPOLATION_CUBIC ||
            (is_level(&from->out) && is_level(&to->in)));
}

/* Of the keys that share a time, the first is what the curve arrives at and the last what it leaves
 * from. Where they differ that is a jump. After a span that holds still it is exactly a step key,
 * and otherwise it becomes a step over one tick. */
static void separate_repeated_times(const Conformer *conformer) {
    guint total = conformer->curve->keys->len, kept = 0;
    for (guint first = 0, last = 0; first < total; first = ++last) {
        while (last + 1 < total &&
               get_key(conformer, last + 1)->tick == get_key(conformer, first)->tick)
            last++;
        LqKey arrival = *get_key(conformer, first), departure = *get_key(conformer, last);
        LqTick free_from = kept ? get_key(conformer, kept - 1)->tick + 1 : 0;
        gboolean jumps = !lq_value_equal(&arrival.value, &departure.value);
        if (jumps && kept > 0 && holds_still(get_key(conformer, kept - 1), &arrival)) {
            get_key(conformer, kept - 1)->interpolation = LQ_INTERPOLATION_STEP;
        } else if (jumps && arrival.tick > free_from) {
            arrival.tick--;
            arrival.interpolation = LQ_INTERPOLATION_STEP;
            *get_key(conformer, kept++) = arrival;
        }
        departure.in = arrival.in;
        *get_key(conformer, kept++) = departure;
    }
    g_array_set_size(conformer->curve->keys, kept);
}

static gboolean conform_rotations(const Conformer *conformer) {
    for (guint i = 0; i < conformer->curve->keys->len; i++) {
        LqQuat *rotation = &get_key(conformer, i)->value.quat;
        double length = sqrt(lq_quat_dot(*rotation, *rotation));
        if (length == 0) {
            warn(conformer, LQ_PROBLEM_BAD_VALUE,
                 _("a rotation is all zeros, so the channel is left out"));
            return FALSE;
        }
        /* Rotations stored as small integers are only near unit length. */
        if (fabs(length - 1) > 1e-5)
            *rotation = lq_quat_normalize(*rotation);
    }
    return TRUE;
}

/* Exporters hide things with a scale of 0, which is no fault. */
static void report_clamped_key(const Conformer *conformer) {
    LqConstraint constraint = conformer->property->constraint;
    LQ_EACH_IN_ARRAY (const LqKey, key, conformer->curve->keys)
        for (guint part = 0; part < lq_shape_count_parts(key->value.shape); part++) {
            double given = key->value.parts[part], allowed = lq_constraint_clamp(constraint, given);
            if (fabs(given - allowed) < 1e-5)
                continue;
            warn(conformer, LQ_PROBLEM_CONVERTED, _("%s must be %s, so keys such as %s became %s"),
                 lq_name_property(conformer->problems, conformer->property),
                 lq_constraint_describe(constraint), lq_number_format(given).text,
                 lq_number_format(allowed).text);
            return;
        }
}

gboolean lq_gltf_curve_conform(const LqGltfAnimation *animation, LqGltfCurve *curve,
                               const LqProperty *property, LqProblems *problems) {
    Conformer conformer = {animation, curve, property, problems};
    separate_repeated_times(&conformer);
    report_clamped_key(&conformer);
    return property->type != LQ_TYPE_QUATERNION || conform_rotations(&conformer);
}
