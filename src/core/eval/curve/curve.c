#include "eval/curve/curve.h"

#define ROTATION_WIDTH 4

static LqQuat get_rotation(const LqCurve *curve, guint key) {
    const double *q = lq_curve_get_value(curve, key);
    return (LqQuat){q[0], q[1], q[2], q[3]};
}

static void put_rotation(LqQuat q, double *out) {
    memcpy(out, &q, sizeof q);
}

static double get_seconds(const LqCurve *curve, guint key) {
    return (double)(curve->ticks[key + 1] - curve->ticks[key]) / curve->ticks_per_second;
}

/* The last key at or before `tick`, which is at or after the first key and before the last. */
static guint find_key(const LqCurve *curve, LqTick tick) {
    const LqTick *ticks = curve->ticks;
    /* Long tracks are mostly baked or recorded, and so evenly spaced: a guess saves cache
     * misses. */
    guint last = curve->count - 1;
    double share = ((double)(tick - ticks[0]) + 0.5) / (double)(ticks[last] - ticks[0]);
    guint key = MIN((guint)(share * last), last - 1);
    if (ticks[key] <= tick && tick < ticks[key + 1])
        return key;
    key = 0;
    for (guint left = last; left > 1; left -= left / 2)
        key += ticks[key + left / 2] <= tick ? left / 2 : 0;
    return key;
}

LqCurvePosition lq_curve_locate(const LqCurve *curve, LqTime time) {
    if (time.whole < curve->ticks[0])
        return (LqCurvePosition){0, 0, TRUE};
    if (time.whole >= curve->ticks[curve->count - 1])
        return (LqCurvePosition){curve->count - 1, 0, TRUE};
    guint key = find_key(curve, time.whole);
    return (LqCurvePosition){
        key, lq_range_get_progress((LqRange){curve->ticks[key], curve->ticks[key + 1]}, time)};
}

/* A weighted harmonic mean of the two chords' slopes. It is zero at a peak and never above three
 * times the smaller, which is what keeps a span between its keys. */
static double blend_slopes(double rise_before, double before, double rise_after, double after) {
    double a = rise_before / before, b = rise_after / after;
    if (a * b <= 0)
        return 0;
    double weight_a = 2 * after + before, weight_b = after + 2 * before;
    return (weight_a + weight_b) / (weight_a / a + weight_b / b);
}

/* In the parent's axes, so that a pan is about y alone however the camera is pitched. */
static LqVec3 get_rotation_vector(const LqCurve *curve, guint key) {
    LqQuat from = get_rotation(curve, key);
    LqQuat to = lq_quat_align(from, get_rotation(curve, key + 1));
    return lq_quat_to_rotation_vector(lq_quat_multiply(to, lq_quat_conjugate(from)));
}

void lq_curve_compute_slope(const LqCurve *curve, guint key, double *out) {
    memset(out, 0, curve->width * sizeof *out);
    if (key == 0 || key == curve->count - 1 || curve->spans[key - 1] == LQ_INTERPOLATION_STEP ||
        curve->spans[key] == LQ_INTERPOLATION_STEP)
        return;
    double before = get_seconds(curve, key - 1), after = get_seconds(curve, key);
    if (curve->width == ROTATION_WIDTH) {
        LqVec3 a = get_rotation_vector(curve, key - 1), b = get_rotation_vector(curve, key);
        LqQuat spin = {blend_slopes(a.x, before, b.x, after), blend_slopes(a.y, before, b.y, after),
                       blend_slopes(a.z, before, b.z, after), 0};
        put_rotation(lq_quat_scale(lq_quat_multiply(spin, get_rotation(curve, key)), 0.5), out);
        return;
    }
    const double *previous = lq_curve_get_value(curve, key - 1);
    const double *value = previous + curve->width, *next = value + curve->width;
    for (guint i = 0; i < curve->width; i++)
        out[i] = blend_slopes(value[i] - previous[i], before, next[i] - value[i], after);
}

static gboolean has_given_slopes(const LqCurve *curve, guint key) {
    return !curve->tangents || curve->tangents[key] == LQ_TANGENTS_JOINED ||
           curve->tangents[key] == LQ_TANGENTS_BROKEN;
}

gboolean lq_curve_may_overshoot(const LqCurve *curve, guint key) {
    return curve->spans[key] == LQ_INTERPOLATION_CUBIC &&
           (has_given_slopes(curve, key) || has_given_slopes(curve, key + 1));
}

/* -1 where the next key must be negated to go the short way. With slopes given at both ends the
 * signs are the author's, as they are in glTF. */
static double get_next_sign(const LqCurve *curve, guint key) {
    if (curve->width != ROTATION_WIDTH ||
        (has_given_slopes(curve, key) && has_given_slopes(curve, key + 1)))
        return 1;
    LqQuat next = get_rotation(curve, key + 1);
    return lq_quat_dot(next, lq_quat_align(get_rotation(curve, key), next)) < 0 ? -1 : 1;
}

static LqCubic get_hermite(const LqCurve *curve, guint key, guint part, double sign) {
    double seconds = get_seconds(curve, key);
    return lq_cubic_hermite(lq_curve_get_value(curve, key)[part],
                            lq_curve_get_slope(curve, key, TRUE)[part] * seconds,
                            sign * lq_curve_get_value(curve, key + 1)[part],
                            sign * lq_curve_get_slope(curve, key + 1, FALSE)[part] * seconds);
}

static LqCubic get_easing(LqInterpolation span) {
    static const LqEasing easings[] = {[LQ_INTERPOLATION_EASE_IN] = LQ_EASING_IN,
                                       [LQ_INTERPOLATION_EASE_OUT] = LQ_EASING_OUT,
                                       [LQ_INTERPOLATION_EASE_IN_OUT] = LQ_EASING_IN_OUT};
    return span == LQ_INTERPOLATION_STEP ? (LqCubic){{0}} : lq_cubic_from_easing(easings[span]);
}

LqCubic lq_curve_get_span(const LqCurve *curve, guint key, guint part) {
    if (curve->spans[key] == LQ_INTERPOLATION_CUBIC)
        return get_hermite(curve, key, part, get_next_sign(curve, key));
    double from = lq_curve_get_value(curve, key)[part];
    double rise = lq_curve_get_value(curve, key + 1)[part] - from;
    LqCubic easing = get_easing(curve->spans[key]);
    return (LqCubic){{from, rise * easing.c[1], rise * easing.c[2], rise * easing.c[3]}};
}

static void sample_cubic(const LqCurve *curve, LqCurvePosition position, double *out) {
    double sign = get_next_sign(curve, position.key);
    for (guint i = 0; i < curve->width; i++)
        out[i] = lq_cubic_at(get_hermite(curve, position.key, i, sign), position.alpha);
    if (curve->width == ROTATION_WIDTH) {
        put_rotation(lq_quat_normalize((LqQuat){out[0], out[1], out[2], out[3]}), out);
    } else if (!lq_curve_may_overshoot(curve, position.key)) {
        /* Only rounding could take it past a key, and a key may be at the channel's limit. */
        const double *a = lq_curve_get_value(curve, position.key), *b = a + curve->width;
        for (guint i = 0; i < curve->width; i++)
            out[i] = CLAMP(out[i], MIN(a[i], b[i]), MAX(a[i], b[i]));
    }
}

void lq_curve_sample(const LqCurve *curve, LqTime time, double *out) {
    lq_curve_sample_at(curve, lq_curve_locate(curve, time), out);
}

void lq_curve_sample_at(const LqCurve *curve, LqCurvePosition position, double *out) {
    LqInterpolation span = curve->spans[position.key];
    const double *from = lq_curve_get_value(curve, position.key);
    if (position.alpha == 0 || span == LQ_INTERPOLATION_STEP) {
        memcpy(out, from, curve->width * sizeof *out);
        return;
    }
    if (span == LQ_INTERPOLATION_CUBIC) {
        sample_cubic(curve, position, out);
        return;
    }
    double t = span == LQ_INTERPOLATION_LINEAR ? position.alpha
                                               : lq_cubic_at(get_easing(span), position.alpha);
    if (curve->width == ROTATION_WIDTH)
        put_rotation(lq_quat_slerp(get_rotation(curve, position.key),
                                   get_rotation(curve, position.key + 1), t),
                     out);
    else
        for (guint i = 0; i < curve->width; i++)
            out[i] = lq_lerp(from[i], from[curve->width + i], t);
}
