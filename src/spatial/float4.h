/* Four binary32 lanes with C's arithmetic operators: a point, a direction or a colour. The
 * geometric functions read the first three. Pure functions on values. */
#pragma once

#include "math/vec.h"

#define LQ_PI_F ((float)G_PI)

typedef float LqF4 __attribute__((vector_size(16)));
typedef gint32 LqI4 __attribute__((vector_size(16)));

static inline float lq_saturate(float x) {
    return x > 0 ? MIN(x, 1) : 0;
}

static inline LqF4 lq_f4_splat(float x) {
    return (LqF4){x, x, x, x};
}

static inline LqF4 lq_f4_from_vec3(LqVec3 v) {
    return (LqF4){(float)v.x, (float)v.y, (float)v.z, 0};
}

static inline LqVec3 lq_f4_to_vec3(LqF4 v) {
    return (LqVec3){v[0], v[1], v[2]};
}

/* `width` is the number of floats a vertex. */
static inline LqF4 lq_f4_load(const float *floats, gsize vertex, gsize width) {
    const float *first = floats + vertex * width;
    return (LqF4){first[0], first[1], width > 2 ? first[2] : 0, width > 3 ? first[3] : 0};
}

static inline float lq_f4_sum(LqF4 v) {
    return v[0] + v[1] + v[2];
}

static inline float lq_f4_max_component(LqF4 v) {
    float higher = MAX(v[0], v[1]);
    return MAX(higher, v[2]);
}

static inline LqF4 lq_f4_abs(LqF4 v) {
    return (LqF4)((LqI4)v & G_MAXINT32);
}

static inline LqF4 lq_f4_min(LqF4 a, LqF4 b) {
    LqI4 is_less = a < b;
    return (LqF4)((is_less & (LqI4)a) | (~is_less & (LqI4)b));
}

/* Where `a` is not a number, `b`. */
static inline LqF4 lq_f4_max(LqF4 a, LqF4 b) {
    return -lq_f4_min(-a, -b);
}

static inline LqF4 lq_f4_saturate(LqF4 v) {
    return lq_f4_min((LqF4)((v > 0) & (LqI4)v), lq_f4_splat(1));
}

static inline LqF4 lq_f4_mix(LqF4 a, LqF4 b, float t) {
    return a + (b - a) * t;
}

static inline float lq_f4_dot(LqF4 a, LqF4 b) {
    return lq_f4_sum(a * b);
}

static inline LqF4 lq_f4_cross(LqF4 a, LqF4 b) {
    LqF4 turned = a * __builtin_shufflevector(b, b, 1, 2, 0, 3) -
                  b * __builtin_shufflevector(a, a, 1, 2, 0, 3);
    return __builtin_shufflevector(turned, turned, 1, 2, 0, 3);
}

static inline float lq_f4_length(LqF4 v) {
    return sqrtf(lq_f4_dot(v, v));
}

/* The zero vector stays zero. */
static inline LqF4 lq_f4_normalize(LqF4 v) {
    float length = lq_f4_length(v);
    return v / MAX(length, 1e-30F);
}

/* The mirror image of `v` in the plane square to the unit `normal`. */
static inline LqF4 lq_f4_reflect(LqF4 v, LqF4 normal) {
    return v - normal * (2 * lq_f4_dot(v, normal));
}

/* A matrix of three columns, times `parts`. */
static inline LqF4 lq_f4_combine(const LqF4 columns[3], LqF4 parts) {
    return columns[0] * parts[0] + columns[1] * parts[1] + columns[2] * parts[2];
}

/* `parts` in axes whose third is the unit `normal` (Duff and others, 2017). */
static inline LqF4 lq_f4_around(LqF4 normal, LqF4 parts) {
    float sign = copysignf(1, normal[2]), a = -1 / (sign + normal[2]);
    float b = normal[0] * normal[1] * a;
    const LqF4 axes[] = {{1 + sign * normal[0] * normal[0] * a, sign * b, -sign * normal[0]},
                         {b, sign + normal[1] * normal[1] * a, -normal[1]},
                         normal};
    return lq_f4_combine(axes, parts);
}

/* The point of the unit sphere at height `z`, and `turn` (0 to 1) of the way round. */
static inline LqF4 lq_f4_on_sphere(float z, float turn) {
    float radius = sqrtf(lq_saturate(1 - z * z)), angle = 2 * LQ_PI_F * turn;
    return (LqF4){radius * cosf(angle), radius * sinf(angle), z};
}
