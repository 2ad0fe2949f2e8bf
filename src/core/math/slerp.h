/* Slerp of many pairs of unit quaternions by one fraction. It agrees with lq_quat_slerp to the last
 * digit or two, but needs no trigonometry for turns of up to 50°: sin(t a) / sin(a) is a power
 * series in cos(a) - 1, whose coefficients depend only on t. Pure functions on values. */
#pragma once

#include "math/vec.h"

#define LQ_SLERP_TERMS 13

typedef struct {
    double t;
    double series[LQ_SLERP_TERMS][2]; /* for 1 - t, and for t */
} LqSlerp;

static inline void lq_slerp_init(LqSlerp *slerp, double t) {
    slerp->t = t;
    double from = slerp->series[0][0] = 1 - t, to = slerp->series[0][1] = t;
#pragma GCC unroll 12
    for (int i = 1; i < LQ_SLERP_TERMS; i++) {
        double factor = 1.0 / (i * (2 * i + 1));
        slerp->series[i][0] = slerp->series[i - 1][0] * ((from * from - i * i) * factor);
        slerp->series[i][1] = slerp->series[i - 1][1] * ((to * to - i * i) * factor);
    }
}

/* Each is four numbers. `out` may be `first`. */
static inline void lq_slerp_apply(const LqSlerp *slerp, const double *first, const double *second,
                                  double *out) {
    LqQuat a = {first[0], first[1], first[2], first[3]};
    LqQuat b = {second[0], second[1], second[2], second[3]};
    double cosine = lq_quat_dot(a, b), x = fabs(cosine) - 1, from = 0, to = 0;
    /* Each term is under x / 2 of the one before, so the rest is below 1e-16. */
    for (int i = x > -0.003 ? 5 : LQ_SLERP_TERMS - 1; i >= 0; i--) {
        from = from * x + slerp->series[i][0];
        to = to * x + slerp->series[i][1];
    }
    to = copysign(to, cosine);
    LqQuat mixed = x > -0.1 ? (LqQuat){from * a.x + to * b.x, from * a.y + to * b.y,
                                       from * a.z + to * b.z, from * a.w + to * b.w}
                            : lq_quat_slerp(a, b, slerp->t);
    out[0] = mixed.x;
    out[1] = mixed.y;
    out[2] = mixed.z;
    out[3] = mixed.w;
}
