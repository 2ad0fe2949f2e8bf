/* The types and helpers that shading formulas are written over, so that each formula exists once.
 * The headers of this folder compile in three ways: as GLSL, as C for one point, and as C for a
 * vector of points (lanes.h) where LQ_VECTOR_SHADING is defined.
 *
 * A formula is a pure function. It has no loops, and branches only on what is the same for a whole
 * material, or to skip work that would change nothing. Its literals end in F, and an LqReal3 takes
 * helpers in place of operators. Fetching textures and looping over lights stay with each back end.
 */
#ifndef LQ_SHADING_REAL_H
#define LQ_SHADING_REAL_H

#if defined(VULKAN)
#define LQ_FORMULA
#define LQ_STRUCT(Name) struct Name
#define LQ_PI_F 3.14159265359F
#define LqReal float
#define LqReal3 vec3
#define LQ_REAL float
#define lq_real_min min
#define lq_real_max max
#define lq_real_abs abs
#define lq_real_floor floor
#define lq_real_pow pow
#define lq_real_sqrt sqrt
#define lq_real_atan2(y, x) ((y) == 0.0 && (x) == 0.0 ? 0.0 : atan(y, x))
#define lq_real_any bool
#define lq_real3_make vec3
#define lq_real3_min min
#define lq_real3_dot dot
#define lq_real3_cross cross
#define lq_saturate(x) clamp(x, 0.0, 1.0)
#define lq_real_saturate lq_saturate
#else
// NOLINTBEGIN(bugprone-macro-parentheses): `Name` is a name being declared.
#define LQ_STRUCT(Name)                                                                            \
    typedef struct Name Name;                                                                      \
    struct Name
// NOLINTEND(bugprone-macro-parentheses)
#endif

#if defined(LQ_VECTOR_SHADING)
#include "vector-real.h"
#else
#if !defined(VULKAN)
#include "float4.h"
#define LQ_FORMULA static inline
typedef float LqReal;
typedef LqF4 LqReal3;
#define LQ_REAL(x) (x)
#define lq_real_min MIN
#define lq_real_max MAX
#define lq_real_abs fabsf
#define lq_real_floor floorf
#define lq_real_pow powf
#define lq_real_sqrt sqrtf
#define lq_real_atan2 atan2f
#define lq_real_saturate lq_saturate
#define lq_real_any(condition) (condition)
#define lq_real3_make(x, y, z) ((LqF4){x, y, z})
#define lq_real3_min lq_f4_min
#define lq_real3_dot lq_f4_dot
#define lq_real3_cross lq_f4_cross
#endif
#define lq_real3_get(v, i) (v)[i]
#define lq_real3_add(a, b) ((a) + (b))
#define lq_real3_sub(a, b) ((a) - (b))
#define lq_real3_mul(a, b) ((a) * (b))
#define lq_real3_div(a, b) ((a) / (b))
#endif

LQ_FORMULA LqReal3 lq_real3_splat(LqReal x) {
    return lq_real3_make(x, x, x);
}

#define LQ_REAL3_WHITE lq_real3_splat(LQ_REAL(1.0F))

LQ_FORMULA LqReal3 lq_real3_scale(LqReal3 v, LqReal factor) {
    return lq_real3_mul(v, lq_real3_splat(factor));
}

/* a + b * factor. */
LQ_FORMULA LqReal3 lq_real3_add_scaled(LqReal3 a, LqReal3 b, LqReal factor) {
    return lq_real3_add(a, lq_real3_scale(b, factor));
}

/* As GLSL defines `mix`. */
LQ_FORMULA LqReal3 lq_real3_mix(LqReal3 a, LqReal3 b, LqReal t) {
    return lq_real3_add_scaled(lq_real3_scale(a, 1.0F - t), b, t);
}

/* The zero vector stays zero. */
LQ_FORMULA LqReal3 lq_real3_normalize(LqReal3 v) {
    LqReal squared = lq_real3_dot(v, v);
    return lq_real3_scale(v, 1.0F / lq_real_sqrt(lq_real_max(squared, 1e-36F)));
}

/* The mirror image of `v` in the plane square to the unit `normal`. */
LQ_FORMULA LqReal3 lq_real3_reflect(LqReal3 v, LqReal3 normal) {
    return lq_real3_add_scaled(v, normal, -2.0F * lq_real3_dot(v, normal));
}

LQ_FORMULA LqReal lq_real3_sum(LqReal3 v) {
    return lq_real3_get(v, 0) + lq_real3_get(v, 1) + lq_real3_get(v, 2);
}

LQ_FORMULA LqReal lq_real3_max_component(LqReal3 v) {
    LqReal rest = lq_real_max(lq_real3_get(v, 1), lq_real3_get(v, 2));
    return lq_real_max(lq_real3_get(v, 0), rest);
}

#endif
