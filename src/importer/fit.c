/* Fits glTF keys to a signal. A glTF channel has one interpolation for all its keys and axes, and
 * turns by quaternions, so a span that no cubic follows is split, down to single frames. */
#include "signals.h"

/* Of how far a span moves; for a rotation, of a quaternion's length. */
#define TOLERANCE 2e-5
/* Seconds before a key at which the value that it steps from is taken. */
#define JUST_BEFORE 1e-9

typedef struct {
    const LqSignal *signal;
    const LqTake *take;
    gboolean has_cubics, has_steps, is_sampled; /* of its curves */
    GArray *spans;
    gboolean is_flat, is_linear; /* all of them */
} Fitter;

typedef struct {
    LqModelKey from, to;
} FitSpan;

static LqQuat get_quat(const double value[4]) {
    return (LqQuat){value[0], value[1], value[2], value[3]};
}

static gboolean is_rotation(const Fitter *fitter) {
    return fitter->signal->property == LQ_MODEL_ROTATION;
}

/* A rotation gets the sign that is nearer to `before`. */
static LqModelKey sample(const Fitter *fitter, double time, const LqModelKey *before) {
    LqModelKey key = {time};
    fitter->signal->get(fitter->signal, &(LqInstant){fitter->take->data, time}, key.value);
    if (is_rotation(fitter) && before)
        lq_put_quat(key.value, lq_quat_align(get_quat(before->value), get_quat(key.value)));
    return key;
}

static double measure_distance(const double a[4], const double b[4]) {
    return fmax(fmax(fabs(a[0] - b[0]), fabs(a[1] - b[1])),
                fmax(fabs(a[2] - b[2]), fabs(a[3] - b[3])));
}

static LqModelKey interpolate(const Fitter *fitter, const FitSpan *span, double t,
                              gboolean is_cubic) {
    const LqModelKey *from = &span->from, *to = &span->to;
    double length = to->time - from->time;
    LqModelKey key = {from->time + t * length};
    for (int i = 0; i < 4; i++)
        key.value[i] =
            lq_lerp(from->value[i], to->value[i], is_cubic ? t * t * (3 - 2 * t) : t) +
            (is_cubic ? length * t * (1 - t) * ((1 - t) * from->out[i] - t * to->in[i]) : 0);
    if (is_rotation(fitter))
        lq_put_quat(key.value, is_cubic
                                   ? lq_quat_normalize(get_quat(key.value))
                                   : lq_quat_slerp(get_quat(from->value), get_quat(to->value), t));
    return key;
}

/* The places are irregular, so that whole turns cannot hide between them. */
static gboolean follows(const Fitter *fitter, const FitSpan *span, gboolean is_cubic,
                        double tolerance) {
    static const double places[] = {0.49, 0.17, 0.84};
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        LqModelKey guess = interpolate(fitter, span, places[i], is_cubic);
        if (measure_distance(sample(fitter, guess.time, &guess).value, guess.value) > tolerance)
            return FALSE;
    }
    return TRUE;
}

/* A flat tangent must be exactly so, or an ease from 0 would dip below it. */
static double drop_rounding(double rise, double reach) {
    return fabs(rise) < 1e-6 * reach ? 0 : rise;
}

/* The cubic through four evenly spaced samples, or the straight line. Returns how far they move. */
static double sample_span(const Fitter *fitter, double start, double end, gboolean is_straight,
                          FitSpan *span) {
    const GArray *spans = fitter->spans;
    double length = end - start, reach = 0;
    LqModelKey keys[4] = {sample(
        fitter, start, spans->len ? &g_array_index(spans, FitSpan, spans->len - 1).to : NULL)};
    for (int i = 1; i < 3; i++)
        keys[i] = is_straight ? keys[0] : sample(fitter, start + length * i / 3, &keys[i - 1]);
    keys[3] = sample(fitter, fitter->has_steps ? end - JUST_BEFORE : end, &keys[2]);
    *span = (FitSpan){keys[0], keys[3]};
    span->to.time = end;
    for (int i = 0; i < 4; i++) {
        double a = keys[1].value[i] - keys[0].value[i], b = keys[2].value[i] - keys[0].value[i];
        double c = keys[3].value[i] - keys[0].value[i];
        span->from.out[i] = drop_rounding(is_straight ? c : 9 * a - 4.5 * b + c, fabs(c)) / length;
        span->to.in[i] =
            drop_rounding(is_straight ? c : 4.5 * a - 9 * b + 5.5 * c, fabs(c)) / length;
        reach = fmax(reach, fmax(fabs(a), fmax(fabs(b), fabs(c))));
    }
    return reach;
}

static void fit_span(Fitter *fitter, double start, double end, double tolerance) {
    const LqTake *take = fitter->take;
    /* Keys on every frame are a baked motion, which has no shape between them. */
    gboolean is_baked = fitter->is_sampled ||
                        (!fitter->has_cubics && tolerance == 0 && end - start < 1.01 * take->frame);
    FitSpan span;
    double reach = sample_span(fitter, start, end, is_baked, &span);
    if (tolerance == 0)
        tolerance = is_rotation(fitter)
                        ? TOLERANCE
                        : TOLERANCE * reach + 1e-12 * (1 + fabs(span.from.value[0]));
    gboolean is_linear = is_baked || follows(fitter, &span, FALSE, tolerance);
    double middle =
        take->start + round(((start + end) / 2 - take->start) / take->frame) * take->frame;
    if (!is_baked && middle > start + take->frame / 100 && middle < end - take->frame / 100 &&
        !follows(fitter, &span, TRUE, tolerance)) {
        fit_span(fitter, start, middle, tolerance);
        fit_span(fitter, middle, end, tolerance);
        return;
    }
    fitter->is_flat &= reach == 0;
    fitter->is_linear &= is_linear;
    g_array_append_val(fitter->spans, span);
}

/* glTF's times are binary32 and must rise, so a jump's two keys are a least step apart. */
static void add_key(GArray *keys, LqModelKey key, double start) {
    key.time = (double)(float)(key.time - start);
    if (keys->len > 0)
        key.time = fmax(
            key.time, (double)nextafterf((float)g_array_index(keys, LqModelKey, keys->len - 1).time,
                                         INFINITY));
    g_array_append_val(keys, key);
}

static gboolean jumps(const Fitter *fitter, const LqModelKey *arrival,
                      const LqModelKey *departure) {
    const double zero[4] = {0};
    return fitter->has_steps && measure_distance(arrival->value, departure->value) >
                                    4 * JUST_BEFORE * measure_distance(arrival->in, zero) +
                                        1e-7 * measure_distance(arrival->value, zero);
}

static GArray *join_spans(const Fitter *fitter, LqModelKey last, gboolean is_step) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(LqModelKey));
    g_array_append_vals(fitter->spans, &(FitSpan){last}, 1);
    LQ_EACH_IN_ARRAY (const FitSpan, span, fitter->spans) {
        LqModelKey key = span->from;
        if (span_at > 0 && !is_step && jumps(fitter, &span[-1].to, &key))
            add_key(keys, span[-1].to, fitter->take->start);
        else if (span_at > 0)
            memcpy(key.in, span[-1].to.in, sizeof key.in);
        if (!is_step || span_at == 0 || span_at + 1 == fitter->spans->len ||
            measure_distance(key.value, span[-1].from.value) > 0)
            add_key(keys, key, fitter->take->start);
    }
    return keys;
}

LqModelChannel lq_signal_fit(const LqSignal *signal, const LqTake *take, const GPtrArray *curves,
                             const GArray *times) {
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(FitSpan));
    Fitter fitter = {signal, take, .spans = spans, .is_flat = TRUE, .is_linear = TRUE};
    LQ_EACH_POINTER (const LqKeyCurve, curve, curves) {
        fitter.is_sampled |= curve->is_sampled;
        fitter.has_steps |= MAX(curve->ends[0].mode, curve->ends[1].mode) >= LQ_EXTEND_REPEAT;
        LQ_EACH_IN_ARRAY (const LqBezierKey, key, curve->keys) {
            fitter.has_cubics |= key->interpolation == LQ_INTERPOLATION_CUBIC;
            fitter.has_steps |= key->interpolation == LQ_INTERPOLATION_STEP ||
                                (key_at > 0 && key->time == key[-1].time);
        }
    }
    LQ_EACH_IN_ARRAY (const double, time, times)
        if (time_at > 0)
            fit_span(&fitter, time[-1], time[0], 0);
    LqModelKey last = sample(&fitter, g_array_index(times, double, times->len - 1),
                             spans->len ? &g_array_index(spans, FitSpan, spans->len - 1).to : NULL);
    gboolean is_step = fitter.is_flat || signal->property == LQ_MODEL_VISIBLE;
    return (LqModelChannel){signal->node, signal->property, signal->target,
                            is_step            ? LQ_INTERPOLATION_STEP
                            : fitter.is_linear ? LQ_INTERPOLATION_LINEAR
                                               : LQ_INTERPOLATION_CUBIC,
                            join_spans(&fitter, last, is_step)};
}
