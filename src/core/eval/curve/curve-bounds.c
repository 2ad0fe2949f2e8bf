#include "eval/curve/curve-bounds.h"

#define SHORTEST_ROTATION 1e-3
#define MAX_SPLITS 16
/* Two curves this close, relatively, could be rounded onto one another. */
#define NEAREST_APPROACH 1e-12

static LqInterval bound_ends(double a, double b) {
    return (LqInterval){fmin(a, b), fmax(a, b)};
}

LqInterval lq_curve_bound_span(const LqCurve *curve, guint key, guint part) {
    LqInterval ends =
        bound_ends(lq_curve_get_value(curve, key)[part], lq_curve_get_value(curve, key + 1)[part]);
    return lq_curve_may_overshoot(curve, key)
               ? lq_cubic_widen(lq_curve_get_span(curve, key, part), ends)
               : ends;
}

LqInterval lq_curve_bound(const LqCurve *curve) {
    LqInterval all = {curve->values[0], curve->values[0]};
    for (guint key = 0; key + 1 < curve->count; key++) {
        LqInterval span = lq_curve_bound_span(curve, key, 0);
        all = (LqInterval){fmin(all.low, span.low), fmax(all.high, span.high)};
    }
    return all;
}

static LqInterval bound_cubic(LqCubic p) {
    return lq_cubic_widen(p, bound_ends(p.c[0], lq_cubic_at(p, 1)));
}

/* The piece is clear if the box around it is; otherwise its halves decide. */
static gboolean stays_clear(const LqCubic parts[4], double from, double to, guint splits) {
    double squared = 0;
    for (int i = 0; i < 4; i++) {
        LqInterval bounds = bound_cubic(lq_cubic_restrict(parts[i], from, to));
        double gap = fmax(0, fmax(bounds.low, -bounds.high));
        squared += gap * gap;
    }
    double middle = (from + to) / 2;
    return squared >= SHORTEST_ROTATION * SHORTEST_ROTATION ||
           (splits < MAX_SPLITS && stays_clear(parts, from, middle, splits + 1) &&
            stays_clear(parts, middle, to, splits + 1));
}

gboolean lq_curve_span_keeps_rotation(const LqCurve *curve, guint key) {
    LqCubic parts[4];
    for (guint i = 0; i < 4; i++)
        parts[i] = lq_curve_get_span(curve, key, i);
    return stays_clear(parts, 0, 1, 0);
}

/* The first key after `tick`, or `tick` if there is none. */
static LqTick find_next_tick(const LqCurve *curve, LqTick tick) {
    guint key = lq_curve_locate(curve, lq_time_from_tick(tick)).key;
    if (curve->ticks[key] > tick)
        return curve->ticks[key];
    return key + 1 < curve->count ? curve->ticks[key + 1] : tick;
}

/* The curve over an interval that has none of its keys inside. */
static LqCubic get_piece(const LqCurve *curve, LqRange interval) {
    LqCurvePosition position = lq_curve_locate(curve, lq_time_from_tick(interval.start));
    if (position.holds)
        return (LqCubic){{curve->values[position.key]}};
    LqTick start = curve->ticks[position.key], length = curve->ticks[position.key + 1] - start;
    return lq_cubic_restrict(lq_curve_get_span(curve, position.key, 0), position.alpha,
                             (double)(interval.end - start) / (double)length);
}

gboolean lq_curve_find_crossing(const LqCurve *lower, const LqCurve *upper, LqRange *out) {
    for (LqTick tick = MIN(lower->ticks[0], upper->ticks[0]);;) {
        LqTick a = find_next_tick(lower, tick), b = find_next_tick(upper, tick);
        LqRange interval = {tick, a == tick || b == tick ? MAX(a, b) : MIN(a, b)};
        LqCubic below = get_piece(lower, interval), gap = get_piece(upper, interval);
        for (int i = 0; i < 4; i++)
            gap.c[i] -= below.c[i] * (1 + NEAREST_APPROACH);
        if (!(bound_cubic(gap).low > 0)) {
            *out = interval;
            return TRUE;
        }
        if (interval.end == tick)
            return FALSE;
        tick = interval.end;
    }
}
