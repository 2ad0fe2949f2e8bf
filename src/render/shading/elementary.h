/* Elementary functions from exact operations alone. They reach the CPU device's shadows through
 * scalar code too, where those of libm would differ between machines. */
#ifndef LQ_SHADING_ELEMENTARY_H
#define LQ_SHADING_ELEMENTARY_H

#include "real.h"

/* e to the power of -x, within 1e-5, for x of at least 0. */
LQ_FORMULA LqReal lq_real_decay(LqReal x) {
    LqReal y = lq_real_min(x, 60.0F) * (1.0F / 32.0F);
    LqReal root = 1.0F / (1.0F + y * (1.0F + y * (0.5F + y * (1.0F / 6.0F + y * (1.0F / 24.0F)))));
    LqReal second = root * root, fourth = second * second, eighth = fourth * fourth;
    LqReal sixteenth = eighth * eighth;
    return sixteenth * sixteenth;
}

/* The cosine of that many turns, within 4e-6. */
LQ_FORMULA LqReal lq_real_cos_turns(LqReal turns) {
    LqReal x = (lq_real_abs(turns - lq_real_floor(turns) - 0.5F) - 0.25F) * (2.0F * LQ_PI_F);
    LqReal s = x * x;
    return x * (1.0F - s * (1.0F / 6.0F -
                            s * (1.0F / 120.0F - s * (1.0F / 5040.0F - s * (1.0F / 362880.0F)))));
}

LQ_FORMULA LqReal3 lq_real3_sqrt(LqReal3 v) {
    return lq_real3_make(lq_real_sqrt(lq_real3_get(v, 0)), lq_real_sqrt(lq_real3_get(v, 1)),
                         lq_real_sqrt(lq_real3_get(v, 2)));
}

#endif
