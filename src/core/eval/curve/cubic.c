#include "eval/curve/cubic.h"

LqCubic lq_cubic_from_easing(LqEasing easing) {
    static const LqCubic shapes[] = {
        [LQ_EASING_LINEAR] = {{0, 1, 0, 0}},
        [LQ_EASING_IN] = {{0, 0, 1, 0}},
        [LQ_EASING_OUT] = {{0, 2, -1, 0}},
        [LQ_EASING_IN_OUT] = {{0, 0, 3, -2}},
    };
    return shapes[easing];
}

LqCubic lq_cubic_restrict(LqCubic p, double from, double to) {
    double width = to - from;
    return (LqCubic){{lq_cubic_at(p, from), lq_cubic_slope_at(p, from) * width,
                      (p.c[2] + 3 * p.c[3] * from) * width * width,
                      p.c[3] * width * width * width}};
}

guint lq_cubic_find_turns(LqCubic p, double turns[2]) {
    double a = 3 * p.c[3], b = 2 * p.c[2], c = p.c[1];
    /* The form of the roots that subtracts no nearly equal numbers, and that copes with a = 0. */
    double q = -(b + copysign(sqrt(fmax(b * b - 4 * a * c, 0)), b)) / 2;
    double roots[2] = {a != 0 ? q / a : -1, q != 0 ? c / q : -1};
    guint count = 0;
    for (int i = 0; i < 2; i++)
        if (roots[i] > 0 && roots[i] < 1)
            turns[count++] = roots[i];
    return count;
}

LqInterval lq_cubic_widen(LqCubic p, LqInterval known) {
    double turns[2];
    for (guint i = lq_cubic_find_turns(p, turns); i-- > 0;) {
        double value = lq_cubic_at(p, turns[i]);
        known = (LqInterval){fmin(known.low, value), fmax(known.high, value)};
    }
    return known;
}
