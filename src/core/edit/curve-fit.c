/* Knots are added where a span's error is largest, and redundant ones are then removed. Cubic
 * slopes are a least-squares fit, so noise in the samples averages out. */
#include "edit/curve-fit.h"

#include "eval/curve/cubic.h"

/* The weight that pulls a slope towards the samples' local slope. It decides the slope where a span
 * has too few samples, and is a quarter of the weight of one mid-span sample. */
#define LOCAL_SLOPE_WEIGHT 0.004
/* Splitting at the worst sample may gain only one sample a round, so later rounds halve spans. */
#define GREEDY_ROUNDS 24
/* Radians. A span near a half turn could go either way round. */
#define MAX_TURN 2.5

typedef struct {
    guint sample;
    LqValue slope; /* a second */
} Knot;

typedef struct {
    const LqFitSample *samples;
    guint count, width;
    const LqFitOptions *options;
    LqInterpolation span;
    GArray *knots;
} Fitting;

typedef struct {
    double error;
    guint sample;
} Worst;

double lq_fit_distance(const LqValue *a, const LqValue *b) {
    if (a->shape == LQ_SHAPE_QUAD)
        return lq_quat_angle_between(a->quat, b->quat);
    return a->shape == LQ_SHAPE_TRIPLE ? lq_vec3_distance(a->vec3, b->vec3)
                                       : fabs(a->number - b->number);
}

LqValue lq_fit_sample_span(const LqKey *from, const LqKey *to, LqTick tick,
                           guint64 ticks_per_second) {
    double ticks = (double)(to->tick - from->tick), u = (double)(tick - from->tick) / ticks;
    double seconds = ticks / (double)ticks_per_second;
    gboolean is_cubic = from->interpolation == LQ_INTERPOLATION_CUBIC;
    LqValue value = from->value;
    if (from->interpolation == LQ_INTERPOLATION_STEP)
        return tick < to->tick ? value : to->value;
    if (!is_cubic && value.shape == LQ_SHAPE_QUAD)
        return lq_value_from_quat(lq_quat_slerp(value.quat, to->value.quat, u));
    for (guint i = 0; i < lq_shape_count_parts(value.shape); i++) {
        double a = value.parts[i], b = to->value.parts[i];
        value.parts[i] = is_cubic ? lq_cubic_at(lq_cubic_hermite(a, from->out.parts[i] * seconds, b,
                                                                 to->out.parts[i] * seconds),
                                                u)
                                  : lq_lerp(a, b, u);
    }
    return value.shape == LQ_SHAPE_QUAD ? lq_value_from_quat(lq_quat_normalize(value.quat)) : value;
}

static Knot *get_knot(const Fitting *fitting, guint index) {
    return &g_array_index(fitting->knots, Knot, index);
}

static double get_seconds(const Fitting *fitting, guint from, guint to) {
    return (double)(fitting->samples[to].tick - fitting->samples[from].tick) /
           (double)fitting->options->ticks_per_second;
}

static LqKey make_key(const Fitting *fitting, const Knot *knot) {
    const LqFitSample *sample = &fitting->samples[knot->sample];
    LqKey key = {.tick = sample->tick, .value = sample->value, .interpolation = fitting->span};
    if (fitting->span == LQ_INTERPOLATION_CUBIC) {
        key.tangents = LQ_TANGENTS_JOINED;
        key.out = knot->slope;
    }
    return key;
}

static Worst find_worst(const Fitting *fitting, const Knot *from, const Knot *to) {
    LqKey a = make_key(fitting, from), b = make_key(fitting, to);
    Worst worst = {0, from->sample + (to->sample - from->sample) / 2};
    for (guint i = from->sample + 1; i < to->sample; i++) {
        const LqFitSample *sample = &fitting->samples[i];
        LqValue value =
            lq_fit_sample_span(&a, &b, sample->tick, fitting->options->ticks_per_second);
        double error = lq_fit_distance(&value, &sample->value);
        if (!(error <= worst.error))
            worst = (Worst){isnan(error) ? INFINITY : error, i};
    }
    return worst;
}

static gboolean turns_too_far(const Fitting *fitting, const Knot *from, const Knot *to) {
    const LqValue *a = &fitting->samples[from->sample].value;
    const LqValue *b = &fitting->samples[to->sample].value;
    return a->shape == LQ_SHAPE_QUAD && lq_quat_dot(a->quat, b->quat) < cos(MAX_TURN / 2);
}

static double get_chord(const Fitting *fitting, guint from, guint part) {
    return (fitting->samples[from + 1].value.parts[part] -
            fitting->samples[from].value.parts[part]) /
           get_seconds(fitting, from, from + 1);
}

/* The slope of the parabola through the sample and its two nearest neighbours. */
static double get_local_slope(const Fitting *fitting, guint sample, guint part) {
    if (fitting->count == 2)
        return get_chord(fitting, 0, part);
    guint middle = CLAMP(sample, 1, fitting->count - 2);
    double before = get_seconds(fitting, middle - 1, middle);
    double after = get_seconds(fitting, middle, middle + 1);
    double a = get_chord(fitting, middle - 1, part), b = get_chord(fitting, middle, part);
    double lever = sample < middle ? -before : sample == middle ? before : before + 2 * after;
    return a + (b - a) * lever / (before + after);
}

/* One row of the normal equations, which are tridiagonal and the same for every part. */
typedef struct {
    double diagonal, upper, right[4];
} Equation;

static void add_span_to_rows(const Fitting *fitting, guint from, guint to, Equation *rows) {
    const LqFitSample *a = &fitting->samples[from], *b = &fitting->samples[to];
    double seconds = get_seconds(fitting, from, to);
    double weight = LOCAL_SLOPE_WEIGHT * seconds * seconds;
    rows[0].diagonal += weight;
    rows[1].diagonal += weight;
    for (guint part = 0; part < fitting->width; part++) {
        rows[0].right[part] += weight * get_local_slope(fitting, from, part);
        rows[1].right[part] += weight * get_local_slope(fitting, to, part);
    }
    for (const LqFitSample *sample = a + 1; sample < b; sample++) {
        double u = (double)(sample->tick - a->tick) / (double)(b->tick - a->tick);
        double leaving = seconds * u * (1 - u) * (1 - u), arriving = seconds * u * u * (u - 1);
        rows[0].diagonal += leaving * leaving;
        rows[0].upper += leaving * arriving;
        rows[1].diagonal += arriving * arriving;
        for (guint part = 0; part < fitting->width; part++) {
            double rest = sample->value.parts[part] -
                          lq_lerp(a->value.parts[part], b->value.parts[part], u * u * (3 - 2 * u));
            rows[0].right[part] += leaving * rest;
            rows[1].right[part] += arriving * rest;
        }
    }
}

static void solve_slopes(const Fitting *fitting) {
    guint count = fitting->knots->len;
    g_autofree Equation *rows = g_new0(Equation, count);
    for (guint i = 1; i < count; i++) {
        add_span_to_rows(fitting, get_knot(fitting, i - 1)->sample, get_knot(fitting, i)->sample,
                         &rows[i - 1]);
        double factor = rows[i - 1].upper / rows[i - 1].diagonal;
        rows[i].diagonal -= factor * rows[i - 1].upper;
        for (guint part = 0; part < fitting->width; part++)
            rows[i].right[part] -= factor * rows[i - 1].right[part];
    }
    LqValue slope = {fitting->samples[0].value.shape};
    for (guint i = count; i-- > 0;) {
        for (guint part = 0; part < fitting->width; part++)
            slope.parts[part] =
                (rows[i].right[part] - rows[i].upper * slope.parts[part]) / rows[i].diagonal;
        get_knot(fitting, i)->slope = slope;
    }
}

static gboolean is_on_period(const Fitting *fitting, guint sample) {
    LqTick period = MAX(fitting->options->period, 1);
    return fitting->samples[sample].tick % period == fitting->options->origin % period;
}

/* The sample strictly between the two that is nearest to `wanted` and may be a key; or LQ_NONE. */
static guint choose_split(const Fitting *fitting, guint from, guint to, guint wanted) {
    if (to - from < 2)
        return LQ_NONE;
    for (guint away = 0; away < wanted - from || away < to - wanted; away++) {
        if (away < wanted - from && is_on_period(fitting, wanted - away))
            return wanted - away;
        if (away < to - wanted && is_on_period(fitting, wanted + away))
            return wanted + away;
    }
    return fitting->options->keeps_to_period ? LQ_NONE : wanted;
}

/* FALSE once every span is as good as it can be. */
static gboolean split_spans(Fitting *fitting, gboolean halves) {
    g_autoptr(GArray) old = fitting->knots;
    const Knot *knots = (const Knot *)old->data;
    fitting->knots = g_array_sized_new(FALSE, FALSE, sizeof(Knot), old->len * 2);
    g_array_append_vals(fitting->knots, knots, 1);
    for (guint i = 1; i < old->len; i++) {
        guint from = knots[i - 1].sample, to = knots[i].sample;
        Worst worst = find_worst(fitting, &knots[i - 1], &knots[i]);
        gboolean is_wide = turns_too_far(fitting, &knots[i - 1], &knots[i]);
        Knot added = {LQ_NONE};
        if (is_wide || worst.error > fitting->options->tolerance)
            added.sample = choose_split(fitting, from, to,
                                        halves || is_wide ? from + (to - from) / 2 : worst.sample);
        if (added.sample != LQ_NONE)
            g_array_append_val(fitting->knots, added);
        g_array_append_vals(fitting->knots, &knots[i], 1);
    }
    return fitting->knots->len > old->len;
}

static void drop_redundant_knots(Fitting *fitting) {
    guint kept = 1, count = fitting->knots->len;
    for (guint i = 1; i < count; i++) {
        const Knot *before = get_knot(fitting, kept - 1);
        gboolean is_redundant = i + 1 < count &&
                                !turns_too_far(fitting, before, get_knot(fitting, i + 1)) &&
                                find_worst(fitting, before, get_knot(fitting, i + 1)).error <=
                                    fitting->options->tolerance;
        if (!is_redundant)
            *get_knot(fitting, kept++) = *get_knot(fitting, i);
    }
    g_array_set_size(fitting->knots, kept);
}

static LqFit fit_with(Fitting fitting, LqInterpolation span) {
    fitting.span = span;
    fitting.knots = g_array_new(FALSE, FALSE, sizeof(Knot));
    g_array_append_vals(fitting.knots, (Knot[]){{0}, {fitting.count - 1}}, 2);
    guint round = 0;
    do {
        if (span == LQ_INTERPOLATION_CUBIC)
            solve_slopes(&fitting);
    } while (split_spans(&fitting, ++round > GREEDY_ROUNDS));
    drop_redundant_knots(&fitting);

    g_autoptr(GArray) knots = fitting.knots;
    LqKey *keys = g_new(LqKey, knots->len);
    LqFit fit = {{keys, knots->len}};
    for (guint i = 0; i < knots->len; i++) {
        const Knot *knot = get_knot(&fitting, i);
        keys[i] = make_key(&fitting, knot);
        if (i > 0)
            fit.error = fmax(fit.error, find_worst(&fitting, knot - 1, knot).error);
    }
    return fit;
}

LqFit lq_fit_samples(LqFitSamples samples, const LqFitOptions *options) {
    if (samples.count < 2) {
        LqKey *keys = g_new0(LqKey, 1);
        LQ_EACH (only, samples)
            *keys = (LqKey){only->tick, only->value};
        return (LqFit){{keys, samples.count}};
    }
    /* Cubics interpolate components, so neighbouring quaternions must share a hemisphere. */
    g_autofree LqFitSample *aligned = g_memdup2(samples.items, samples.count * sizeof(LqFitSample));
    for (guint i = 1; aligned->value.shape == LQ_SHAPE_QUAD && i < samples.count; i++)
        aligned[i].value.quat = lq_quat_align(aligned[i - 1].value.quat, aligned[i].value.quat);
    Fitting fitting = {aligned, samples.count, lq_shape_count_parts(aligned->value.shape), options};

    LqFit cubic = fit_with(fitting, LQ_INTERPOLATION_CUBIC);
    if (!options->may_be_linear)
        return cubic;
    LqFit linear = fit_with(fitting, LQ_INTERPOLATION_LINEAR);
    gboolean prefers_linear = linear.keys.count <= cubic.keys.count &&
                              linear.error <= fmax(cubic.error, options->tolerance);
    lq_fit_clear(prefers_linear ? &cubic : &linear);
    return prefers_linear ? linear : cubic;
}

void lq_fit_clear(LqFit *fit) {
    g_free((LqKey *)fit->keys.items);
    *fit = (LqFit){0};
}
