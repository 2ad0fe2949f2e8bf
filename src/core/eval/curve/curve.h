/* Keys in flat arrays, and the formulas of docs/curves.md. Pure functions on arrays that a plan
 * owns. A bool is 0 or 1 here, and an enum's value is its index. */
#pragma once

#include "eval/curve/cubic.h"

typedef struct {
    guint count;
    guint width; /* numbers a value; 4 is a rotation */
    double ticks_per_second;
    LqTick *ticks;
    double *values;
    LqInterpolation *spans; /* never the default */
    LqTangents *tangents;   /* NULL where every slope is given */
    double
        *slopes; /* in, then out, for each key; NULL if all are automatic and no span needs them */
} LqCurve;

/* Where a time falls. Before the first key and from the last on, `alpha` is 0 and the key holds. */
typedef struct {
    guint key;
    double alpha;
    gboolean holds;
} LqCurvePosition;

/* These need a key. */
LqCurvePosition lq_curve_locate(const LqCurve *curve, LqTime time);
void lq_curve_sample(const LqCurve *curve, LqTime time, double *out);
void lq_curve_sample_at(const LqCurve *curve, LqCurvePosition position, double *out);
/* What an automatic tangent gives, a second. */
void lq_curve_compute_slope(const LqCurve *curve, guint key, double *out);

static inline const double *lq_curve_get_value(const LqCurve *curve, guint key) {
    return curve->values + (gsize)key * curve->width;
}

static inline double *lq_curve_get_slope(const LqCurve *curve, guint key, gboolean is_out) {
    return curve->slopes + ((gsize)key * 2 + (is_out ? 1 : 0)) * curve->width;
}

/* One part of the span after `key`; for a rotation, that is a cubic span before it is
 * normalised. */
LqCubic lq_curve_get_span(const LqCurve *curve, guint key, guint part);
/* Whether that span is shaped by a slope that its author gave, and so may overshoot its keys. */
gboolean lq_curve_may_overshoot(const LqCurve *curve, guint key);
