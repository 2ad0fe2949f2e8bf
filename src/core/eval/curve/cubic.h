/* Polynomials of degree three on 0 <= u <= 1. Every span of a curve or a path is one, which is what
 * lets a whole span be checked without sampling it. Pure functions on values. */
#pragma once

#include "model/sequence.h"

/* c[0] + c[1] u + c[2] u^2 + c[3] u^3 */
typedef struct {
    double c[4];
} LqCubic;

typedef struct {
    double low, high;
} LqInterval;

/* From a to b, with those slopes a unit of u. */
static inline LqCubic lq_cubic_hermite(double a, double slope_a, double b, double slope_b) {
    double rise = b - a;
    return (LqCubic){{a, slope_a, 3 * rise - 2 * slope_a - slope_b, slope_a + slope_b - 2 * rise}};
}

static inline double lq_cubic_at(LqCubic p, double u) {
    return p.c[0] + u * (p.c[1] + u * (p.c[2] + u * p.c[3]));
}

static inline double lq_cubic_slope_at(LqCubic p, double u) {
    return p.c[1] + u * (2 * p.c[2] + u * 3 * p.c[3]);
}

/* From 0 to 1. */
LqCubic lq_cubic_from_easing(LqEasing easing);
/* The part from u = `from` to `to`, stretched over 0 to 1. */
LqCubic lq_cubic_restrict(LqCubic p, double from, double to);
/* The places strictly inside where the slope is zero, or comes nearest to it; up to two. */
guint lq_cubic_find_turns(LqCubic p, double turns[2]);
/* `known`, widened by the values at those places. */
LqInterval lq_cubic_widen(LqCubic p, LqInterval known);
