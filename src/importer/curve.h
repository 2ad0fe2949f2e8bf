/* One number over time, as FBX and COLLADA key it. It belongs to one thread. */
#pragma once

#include "model/sequence.h"

typedef struct {
    double time, value;
    LqInterpolation interpolation; /* of the span after it: step, linear or cubic */
    gboolean steps_first;          /* a step goes to the next value at once */
    double in[2], out[2];          /* Bézier handles: time and value, from the key */
} LqBezierKey;

typedef enum {
    LQ_EXTEND_CONSTANT,
    LQ_EXTEND_SLOPE,
    LQ_EXTEND_REPEAT,
    LQ_EXTEND_MIRROR,
    LQ_EXTEND_OFFSET, /* each cycle begins where the last one ended */
} LqExtendMode;

typedef struct {
    GArray *keys; /* at least one, in order of time */
    struct {
        LqExtendMode mode;
        double cycles;
    } ends[2];           /* before the first key, and after the last */
    gboolean is_sampled; /* only its keys mean anything, as for a part of a matrix */
} LqKeyCurve;

/* When a value is asked for. */
typedef struct {
    gconstpointer take; /* the format's own; NULL for the rest pose */
    double time;
    GPtrArray *read; /* receives each curve that is evaluated, unless NULL */
} LqInstant;

#define LQ_AT_REST (&(const LqInstant){0})

LqKeyCurve *lq_key_curve_new(guint count);
void lq_key_curve_free(LqKeyCurve *curve);
/* Whether it has keys, all finite and in order. */
gboolean lq_key_curve_is_valid(const LqKeyCurve *curve);
gboolean lq_key_curve_varies(const LqKeyCurve *curve);
double lq_key_curve_evaluate(LqKeyCurve *curve, const LqInstant *at);
