/* real.h's types and helpers for a vector of points. Include real.h, not this. */
#pragma once

#include "simd-math.h"

#define LQ_FORMULA LQ_INLINE

typedef LqFloats LqReal;
typedef struct {
    LqReal x, y, z;
} LqReal3;

#define LQ_REAL LQ_FLOATS
#define lq_real_min(a, b) lq_floats_min(a, LQ_FLOATS(b))
#define lq_real_max(a, b) lq_floats_max(a, LQ_FLOATS(b))
#define lq_real_abs lq_floats_abs
#define lq_real_floor lq_floats_floor
#define lq_real_pow(x, power) lq_floats_exp2(lq_floats_log2(x) * (power))
#define lq_real_sqrt lq_floats_sqrt
#define lq_real_atan2 lq_floats_atan2
#define lq_real_saturate(x) lq_floats_clamp(x, 0, 1)
#define lq_real_any lq_mask_any
#define lq_real3_make(x, y, z) ((LqReal3){x, y, z})

LQ_INLINE LqReal lq_real3_get(LqReal3 v, int i) {
    return i == 0 ? v.x : i == 1 ? v.y : v.z;
}

LQ_INLINE LqReal3 lq_real3_add(LqReal3 a, LqReal3 b) {
    return (LqReal3){a.x + b.x, a.y + b.y, a.z + b.z};
}

LQ_INLINE LqReal3 lq_real3_sub(LqReal3 a, LqReal3 b) {
    return (LqReal3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LQ_INLINE LqReal3 lq_real3_mul(LqReal3 a, LqReal3 b) {
    return (LqReal3){a.x * b.x, a.y * b.y, a.z * b.z};
}

LQ_INLINE LqReal3 lq_real3_div(LqReal3 a, LqReal3 b) {
    return (LqReal3){a.x / b.x, a.y / b.y, a.z / b.z};
}

LQ_INLINE LqReal3 lq_real3_min(LqReal3 a, LqReal3 b) {
    return (LqReal3){lq_floats_min(a.x, b.x), lq_floats_min(a.y, b.y), lq_floats_min(a.z, b.z)};
}

LQ_INLINE LqReal lq_real3_dot(LqReal3 a, LqReal3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LQ_INLINE LqReal3 lq_real3_cross(LqReal3 a, LqReal3 b) {
    return (LqReal3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* ---- For code that is only ever vectorised ---- */

/* The same in every lane. */
LQ_INLINE LqReal3 lq_real3_from_f4(LqF4 v) {
    return (LqReal3){LQ_FLOATS(v[0]), LQ_FLOATS(v[1]), LQ_FLOATS(v[2])};
}

LQ_INLINE LqReal3 lq_real3_from_floats4(LqFloats4 v) {
    return (LqReal3){v.x, v.y, v.z};
}

LQ_INLINE LqFloats4 lq_real3_to_floats4(LqReal3 v, LqReal w) {
    return (LqFloats4){v.x, v.y, v.z, w};
}

LQ_INLINE LqF4 lq_real3_get_lane(const LqReal3 *v, guint lane) {
    return (LqF4){v->x[lane], v->y[lane], v->z[lane]};
}

LQ_INLINE void lq_real3_set_lane(LqReal3 *v, guint lane, LqF4 value) {
    v->x[lane] = value[0];
    v->y[lane] = value[1];
    v->z[lane] = value[2];
}

LQ_INLINE LqReal3 lq_real3_select(LqMask mask, LqReal3 yes, LqReal3 no) {
    return (LqReal3){lq_floats_select(mask, yes.x, no.x), lq_floats_select(mask, yes.y, no.y),
                     lq_floats_select(mask, yes.z, no.z)};
}

/* Zero outside the mask. */
LQ_INLINE LqReal3 lq_real3_keep(LqMask mask, LqReal3 v) {
    return (LqReal3){lq_floats_keep(mask, v.x), lq_floats_keep(mask, v.y),
                     lq_floats_keep(mask, v.z)};
}

/* `low` where it is not a number. */
LQ_INLINE LqReal3 lq_real3_clamp(LqReal3 v, float low, float high) {
    return (LqReal3){lq_floats_clamp(v.x, low, high), lq_floats_clamp(v.y, low, high),
                     lq_floats_clamp(v.z, low, high)};
}
