/* The types and helpers that shading formulas are written over, so that each formula exists once.
 * GLSL and C both compile the headers of this folder. A formula is a pure function with no branches
 * or loops, and its literals end in F. Fetching textures and looping over lights stay with each
 * back end. */
#ifndef LQ_SHADING_REAL_H
#define LQ_SHADING_REAL_H

#ifdef VULKAN
#define LQ_FORMULA
#define LQ_PI_F 3.14159265359F
#define LqReal float
#define LqReal3 vec3
#define lq_real_min min
#define lq_real_max max
#define lq_real_pow pow
#define lq_real_sqrt sqrt
#define lq_real3_splat vec3
#define lq_real3_min min
#define lq_real3_mix mix

float lq_saturate(float x) {
    return clamp(x, 0.0, 1.0);
}
#else
#include "float4.h"

#define LQ_FORMULA static inline
typedef float LqReal;
typedef LqF4 LqReal3;
#define lq_real_min MIN
#define lq_real_max MAX
#define lq_real_pow powf
#define lq_real_sqrt sqrtf
#define lq_real3_splat lq_f4_splat
#define lq_real3_min lq_f4_min

/* As GLSL defines `mix`. */
static inline LqReal3 lq_real3_mix(LqReal3 a, LqReal3 b, LqReal t) {
    return a * (1 - t) + b * t;
}
#endif

LQ_FORMULA LqReal lq_real3_max_component(LqReal3 v) {
    LqReal rest = lq_real_max(v[1], v[2]);
    return lq_real_max(v[0], rest);
}

#endif
