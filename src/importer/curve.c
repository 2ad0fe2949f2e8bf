#include "curve.h"

LqKeyCurve *lq_key_curve_new(guint count) {
    LqKeyCurve *curve = g_new0(LqKeyCurve, 1);
    curve->keys = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(LqBezierKey)), count);
    return curve;
}

void lq_key_curve_free(LqKeyCurve *curve) {
    g_array_unref(curve->keys);
    g_free(curve);
}

gboolean lq_key_curve_is_valid(const LqKeyCurve *curve) {
    LQ_EACH_IN_ARRAY (const LqBezierKey, key, curve->keys)
        if (!isfinite(key->time + key->value + key->in[0] + key->in[1] + key->out[0] +
                      key->out[1]) ||
            (key_at > 0 && key->time < key[-1].time))
            return FALSE;
    return curve->keys->len > 0;
}

gboolean lq_key_curve_varies(const LqKeyCurve *curve) {
    LQ_EACH_IN_ARRAY (const LqBezierKey, key, curve->keys)
        if (key_at > 0 && key->value != key[-1].value)
            return TRUE;
    return FALSE;
}

/* Of the Bézier curve from 0 through the handles `a` and `b` to `end`. */
static double bezier(double a, double b, double end, double t) {
    return t * (3 * (1 - t) * ((1 - t) * a + t * b) + t * t * end);
}

static double interpolate(const LqBezierKey *from, double time) {
    const LqBezierKey *to = from + 1;
    double span = to->time - from->time, share = (time - from->time) / span;
    double rise = to->value - from->value;
    if (from->interpolation == LQ_INTERPOLATION_STEP)
        return from->steps_first && share > 0 ? to->value : from->value;
    if (from->interpolation == LQ_INTERPOLATION_LINEAR)
        return from->value + rise * share;
    double a = from->out[0] / span, b = 1 + to->in[0] / span, t = share;
    /* With handles at the thirds, time is the parameter. Otherwise bisection finds it. */
    if (share > 0 && fabs(3 * a - 1) + fabs(3 * b - 2) > 1e-9) {
        t = 0.5;
        for (int bit = 2; bit < 44; bit++)
            t += ldexp(bezier(a, b, 1, t) < share ? 1 : -1, -bit);
    }
    return from->value + bezier(from->out[1], rise + to->in[1], rise, t);
}

static double evaluate_within(const LqBezierKey *keys, guint count, double time) {
    guint low = 0, high = count;
    while (high - low > 1) {
        guint middle = low + (high - low) / 2;
        *(keys[middle].time <= time ? &low : &high) = middle;
    }
    return high == count || time < keys[0].time ? keys[low].value : interpolate(&keys[low], time);
}

double lq_key_curve_evaluate(LqKeyCurve *curve, const LqInstant *at) {
    const LqBezierKey *first = &g_array_index(curve->keys, LqBezierKey, 0);
    const LqBezierKey *last = first + curve->keys->len - 1;
    if (at->read)
        g_ptr_array_add(at->read, curve);
    gboolean is_after = at->time > last->time;
    LqExtendMode mode = curve->ends[is_after].mode;
    double period = last->time - first->time, most = curve->ends[is_after].cycles;
    if (mode == LQ_EXTEND_CONSTANT || period == 0 || (!is_after && at->time >= first->time))
        return evaluate_within(first, curve->keys->len, at->time);
    if (mode == LQ_EXTEND_SLOPE) {
        const LqBezierKey *end = is_after ? last : first;
        const double *handle = is_after ? last->in : first->out;
        return end->value + (handle[0] == 0 ? 0 : handle[1] / handle[0] * (at->time - end->time));
    }
    double phase = CLAMP((at->time - first->time) / period, -most, 1 + most);
    double cycle = fmin(floor(phase), most), share = phase - cycle;
    if (mode == LQ_EXTEND_MIRROR && fmod(cycle, 2) != 0)
        share = 1 - share;
    return evaluate_within(first, curve->keys->len, first->time + share * period) +
           (mode == LQ_EXTEND_OFFSET ? cycle * (last->value - first->value) : 0);
}
