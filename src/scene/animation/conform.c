/* Changes a glTF curve's keys into ones that a track can hold. */
#include "clip.h"

/* Stands in for a scale of 0. Nothing this small covers a pixel. */
#define LEAST_POSITIVE 1e-6
/* A scale that strays this far past 0 is an exporter's rounding, not a change of sign. */
#define SCALE_NOISE 1e-3

guint64 lq_clip_choose_timebase(LqRatio rate) {
    guint64 factor = lq_ratio_new(LQ_DEFAULT_TICKS_PER_SECOND, rate.num).den;
    return LQ_DEFAULT_TICKS_PER_SECOND * (factor <= 1000 ? factor : 1);
}

LqTick lq_clip_snap(double seconds, LqRatio rate, guint64 ticks_per_second) {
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
    LqClip *clip;
    LqClipCurve *curve;
    const LqProperty *property;
    LqProblems *problems;
    double signs[4]; /* of a scale, all along its track */
} Conformer;

static LqKey *get_key(const Conformer *conformer, guint index) {
    return &g_array_index(conformer->curve->keys, LqKey, index);
}

G_GNUC_PRINTF(3, 4)
static void warn(const Conformer *conformer, LqProblemKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lq_problem_make_warning(lq_problems_add_va(conformer->problems, kind, conformer->clip->path,
                                               conformer->curve->place, format, arguments));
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
    guint total = conformer->curve->keys->len, kept = 0, steps = 0;
    for (guint first = 0, last = 0; first < total; first = ++last) {
        while (last + 1 < total &&
               get_key(conformer, last + 1)->tick == get_key(conformer, first)->tick)
            last++;
        LqKey arrival = *get_key(conformer, first), departure = *get_key(conformer, last);
        LqTick free_from = kept ? get_key(conformer, kept - 1)->tick + 1 : 0;
        gboolean jumps = !lq_value_equal(&arrival.value, &departure.value);
        if (jumps && kept > 0 && holds_still(get_key(conformer, kept - 1), &arrival)) {
            get_key(conformer, kept - 1)->interpolation = LQ_INTERPOLATION_STEP;
            steps++;
        } else if (jumps && arrival.tick > free_from) {
            arrival.tick--;
            arrival.interpolation = LQ_INTERPOLATION_STEP;
            *get_key(conformer, kept++) = arrival;
            conformer->clip->jumps++;
        }
        departure.in = arrival.in;
        *get_key(conformer, kept++) = departure;
    }
    g_array_set_size(conformer->curve->keys, kept);
    conformer->clip->merged_keys += total - kept - steps;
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

/* FALSE where the axis changes its sign. One that is 0 throughout takes that of `base`. */
static gboolean find_sign(const Conformer *conformer, guint axis, double base, double *sign) {
    double above = 0, below = 0;
    for (guint i = 0; i < conformer->curve->keys->len; i++) {
        above = fmax(above, get_key(conformer, i)->value.parts[axis]);
        below = fmax(below, -get_key(conformer, i)->value.parts[axis]);
    }
    *sign = above == below ? base : above - below;
    return fmin(above, below) <=
           CLAMP(SCALE_NOISE * fmax(above, below), LEAST_POSITIVE, SCALE_NOISE);
}

static LqConstraint get_constraint(const Conformer *conformer, guint part) {
    return lq_constraint_along_track(conformer->property->constraint, conformer->signs[part]);
}

static double find_nearest_allowed(LqConstraint constraint, double part) {
    if (constraint == LQ_CONSTRAINT_NEGATIVE)
        return -find_nearest_allowed(LQ_CONSTRAINT_POSITIVE, -part);
    gboolean is_open =
        constraint == LQ_CONSTRAINT_POSITIVE || constraint == LQ_CONSTRAINT_FIELD_OF_VIEW;
    double least = constraint == LQ_CONSTRAINT_NONE ? -LQ_MAX_MAGNITUDE
                   : is_open                        ? LEAST_POSITIVE
                                                    : 0;
    double most = constraint == LQ_CONSTRAINT_FRACTION        ? 1
                  : constraint == LQ_CONSTRAINT_FIELD_OF_VIEW ? G_PI - LEAST_POSITIVE
                                                              : LQ_MAX_MAGNITUDE;
    return CLAMP(part, least, most);
}

static void conform_values(const Conformer *conformer) {
    gboolean reported = FALSE;
    for (guint i = 0; i < conformer->curve->keys->len; i++) {
        LqValue *value = &get_key(conformer, i)->value;
        for (guint part = 0; part < lq_shape_count_parts(value->shape); part++) {
            LqConstraint constraint = get_constraint(conformer, part);
            double given = value->parts[part];
            if (lq_constraint_allows(constraint, given))
                continue;
            value->parts[part] = find_nearest_allowed(constraint, given);
            if (!reported)
                warn(conformer, LQ_PROBLEM_CONVERTED,
                     _("%s must be %s, so keys such as %s became %s"),
                     lq_name_property(conformer->problems, conformer->property),
                     lq_constraint_describe(constraint), lq_number_format(given).text,
                     lq_number_format(value->parts[part]).text);
            reported = TRUE;
        }
    }
}

/* Whether the Hermite cubic from `from` to `to`, with slopes `m0` and `m1` over the span, keeps to
 * the constraint where it turns. */
static gboolean stays_allowed(LqConstraint constraint, double from, double m0, double to,
                              double m1) {
    double a = 2 * (from - to) + m0 + m1, b = 3 * (to - from) - 2 * m0 - m1;
    double q = -(b + copysign(sqrt(b * b - 3 * a * m0), b));
    const double turns[] = {q / (3 * a), m0 / q};
    for (gsize i = 0; i < G_N_ELEMENTS(turns); i++) {
        double t = turns[i];
        if (t > 0 && t < 1 && !lq_constraint_allows(constraint, ((a * t + b) * t + m0) * t + from))
            return FALSE;
    }
    return TRUE;
}

static void conform_spans(const Conformer *conformer) {
    const char *broken = NULL;
    for (guint i = 0; i + 1 < conformer->curve->keys->len; i++) {
        LqKey *from = get_key(conformer, i), *to = from + 1;
        double seconds =
            (double)(to->tick - from->tick) / (double)conformer->clip->ticks_per_second;
        for (guint part = 0; part < lq_shape_count_parts(from->value.shape); part++)
            if (from->interpolation == LQ_INTERPOLATION_CUBIC &&
                !stays_allowed(get_constraint(conformer, part), from->value.parts[part],
                               from->out.parts[part] * seconds, to->value.parts[part],
                               to->in.parts[part] * seconds)) {
                from->interpolation = LQ_INTERPOLATION_LINEAR;
                broken = lq_constraint_describe(get_constraint(conformer, part));
            }
    }
    if (broken)
        warn(conformer, LQ_PROBLEM_CONVERTED,
             _("%s must be %s, so spans that overshot became linear"),
             lq_name_property(conformer->problems, conformer->property), broken);
}

gboolean lq_clip_conform_curve(LqClip *clip, LqClipCurve *curve, const LqProperty *property,
                               const LqValue *base, LqProblems *problems) {
    Conformer conformer = {clip, curve, property, problems};
    LqChannel channel = lq_property_get_channel(property);
    for (guint axis = 0; channel == LQ_CHANNEL_SCALE && axis < 3; axis++)
        if (!find_sign(&conformer, axis, base->parts[axis], &conformer.signs[axis])) {
            warn(
                &conformer, LQ_PROBLEM_UNSUPPORTED,
                _("a track cannot hold a scale that changes its sign, so the channel is left out"));
            return FALSE;
        }
    separate_repeated_times(&conformer);
    if (channel == LQ_CHANNEL_ROTATION)
        return conform_rotations(&conformer);
    conform_values(&conformer);
    conform_spans(&conformer);
    return TRUE;
}

void lq_clip_report_repeats(const LqClip *clip, LqProblems *problems) {
    if (clip->merged_keys > 0 || clip->jumps > 0)
        lq_problem_make_warning(
            lq_problems_add(problems, LQ_PROBLEM_CONVERTED, clip->path, NULL,
                            _("the animation repeats key times; keys merged: %u, jumps made: %u"),
                            clip->merged_keys, clip->jumps));
}
