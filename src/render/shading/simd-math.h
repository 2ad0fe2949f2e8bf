/* Elementary functions of a vector, as polynomials, since those of libm differ between machines.
 * Pure functions on values. */
#pragma once

#include "lanes.h"

/* Eight terms, the constant first. In pairs, which do not wait for each other as Horner's do. */
LQ_INLINE LqFloats lq_floats_polynomial(LqFloats x, const float terms[8]) {
    LqFloats square = x * x;
    return (terms[0] + terms[1] * x) + (terms[2] + terms[3] * x) * square +
           ((terms[4] + terms[5] * x) + (terms[6] + terms[7] * x) * square) * (square * square);
}

/* Within 2e-7 plus rounding, for a positive number. */
LQ_INLINE LqFloats lq_floats_log2(LqFloats x) {
    static const float terms[8] = {1.44269496F,  -0.721352759F, 0.480924039F, -0.360241986F,
                                   0.287075611F, -0.248821806F, 0.234209851F, -0.146203535F};
    LqInts bits = (LqInts)x & G_MAXINT32;
    LqInts exponent = (bits - (LqInts)LQ_FLOATS(1 / (float)G_SQRT2)) >> 23;
    LqFloats rest = (LqFloats)(bits - exponent * (1 << 23)) - 1;
    return lq_ints_to_floats(exponent) + rest * lq_floats_polynomial(rest, terms);
}

/* Within 3e-7 of its value, from 2^-100 to 2^100. */
LQ_INLINE LqFloats lq_floats_exp2(LqFloats x) {
    static const float terms[8] = {0.999999896F,  0.69315462F,    0.24014077F,
                                   0.0558632827F, 0.00894621467F, 0.00189510729F};
    x = lq_floats_clamp(x, -100, 100);
    LqFloats whole = lq_floats_floor(x);
    return (LqFloats)((lq_floats_to_ints(whole) + 127) << 23) *
           lq_floats_polynomial(x - whole, terms);
}

/* Within 4e-7. */
LQ_INLINE LqFloats lq_floats_atan2(LqFloats y, LqFloats x) {
    static const float terms[8] = {0.999999898F, -0.333319597F,  0.199692354F,  -0.14016585F,
                                   0.099060969F, -0.0593671008F, 0.0241661895F, -0.00466877331F};
    LqFloats up = lq_floats_abs(y), along = lq_floats_abs(x);
    LqFloats ratio =
        lq_floats_min(up, along) / lq_floats_max(lq_floats_max(up, along), LQ_FLOATS(1e-30F));
    LqFloats angle = ratio * lq_floats_polynomial(ratio * ratio, terms);
    angle = lq_floats_select(up > along, LQ_PI_F / 2 - angle, angle);
    angle = lq_floats_select(x < 0, LQ_PI_F - angle, angle);
    return lq_floats_select(y < 0, -angle, angle);
}

/* lq_srgb_encode within 7e-7, as a polynomial in the fourth root. */
LQ_INLINE LqFloats lq_floats_encode_srgb(LqFloats light) {
    static const float terms[8] = {-0.0585134138F, 0.124537033F,  1.45586885F,  -1.13820809F,
                                   1.17733616F,    -0.865389785F, 0.376334839F, -0.0719658426F};
    LqFloats curve = lq_floats_polynomial(lq_floats_sqrt(lq_floats_sqrt(light)), terms);
    return lq_floats_select(light <= 0.0031308F, light * 12.92F, curve);
}

/* The light of an 8-bit sRGB code, within 2e-6 of its value. */
LQ_INLINE LqFloats lq_floats_decode_srgb(LqFloats code) {
    LqFloats square = code * code;
    LqFloats high =
        0.309052188F + code * 5.91380768e-3F + square * (2.40313051e-5F + code * 7.67966792e-9F);
    LqFloats curve = (27.3105128F + code * 5.07884529F + square * high) /
                     (32686.4559F + code * 516.299754F + square);
    return lq_floats_select(code < 11, code * (1 / (255 * 12.92F)), curve);
}
