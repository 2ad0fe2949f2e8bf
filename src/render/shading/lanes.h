/* SIMD vectors with a lane for each pixel: 16 with AVX-512, 8 with AVX2, and otherwise 4. C's
 * operators work on them, and a comparison gives a mask of -1 or 0 in each lane. Pure functions on
 * values.
 *
 * Every operation is one that IEEE 754 defines exactly, and no lane's result depends on another
 * lane. So code written over these gives the same bytes at any width, on any processor. */
#pragma once

#include "float4.h"

#ifdef __AVX512DQ__
#include <immintrin.h>
#define LQ_LANES 16
#define LQ_LOW_HALF 0, 1, 2, 3, 4, 5, 6, 7
#define LQ_HIGH_HALF 8, 9, 10, 11, 12, 13, 14, 15
#elif defined __AVX2__
#include <immintrin.h>
#define LQ_LANES 8
#define LQ_LOW_HALF 0, 1, 2, 3
#define LQ_HIGH_HALF 4, 5, 6, 7
#else
#define LQ_LANES 4
#define LQ_LOW_HALF 0, 1
#define LQ_HIGH_HALF 2, 3
#endif
#define LQ_LANE_NUMBERS ((LqInts){LQ_LOW_HALF, LQ_HIGH_HALF})

#define LQ_INLINE static inline __attribute__((always_inline))
#define LQ_UNROLL _Pragma("GCC unroll 16")
/* Runs the statement after it with `lane` at each set bit of `bits`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is a name being declared.
#define LQ_EACH_BIT(lane, bits)                                                                    \
    for (guint lane##_left = (bits), lane;                                                         \
         lane##_left && (lane = (guint)__builtin_ctz(lane##_left), TRUE);                          \
         lane##_left &= lane##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

typedef float LqFloats __attribute__((vector_size(4 * LQ_LANES)));
typedef gint32 LqInts __attribute__((vector_size(4 * LQ_LANES)));
typedef LqInts LqMask;

/* Each takes a scalar or a vector. */
#define LQ_FLOATS(x) ((x) - (LqFloats){0})
#define LQ_INTS(x) ((x) - (LqInts){0})

/* ---- What the wider sets have an instruction for ---- */

// NOLINTBEGIN(portability-simd-intrinsics): the portable forms come last.
#if LQ_LANES == 16

LQ_INLINE guint lq_mask_get_bits(LqMask mask) {
    guint bits = _mm512_movepi32_mask((__m512i)mask);
    /* GCC 12 can spill a mask register's 16 bits, and read more back, unless they pass through a
     * general one. */
    __asm__("" : "+r"(bits));
    return bits;
}

LQ_INLINE LqFloats lq_floats_select(LqMask mask, LqFloats yes, LqFloats no) {
    return _mm512_mask_blend_ps(_mm512_movepi32_mask((__m512i)mask), no, yes);
}

LQ_INLINE LqFloats lq_floats_min(LqFloats a, LqFloats b) {
    return _mm512_min_ps(a, b);
}

LQ_INLINE LqFloats lq_floats_max(LqFloats a, LqFloats b) {
    return _mm512_max_ps(a, b);
}

LQ_INLINE LqFloats lq_floats_sqrt(LqFloats x) {
    return _mm512_sqrt_ps(x);
}

LQ_INLINE LqFloats lq_floats_floor(LqFloats x) {
    return _mm512_floor_ps(x);
}

#define LQ_EACH_QUAD(f, ...)                                                                       \
    f(0, __VA_ARGS__), f(4, __VA_ARGS__), f(8, __VA_ARGS__), f(12, __VA_ARGS__)
#define LQ_JOIN(quads, i)                                                                          \
    ((LqFloats)_mm512_insertf32x8(                                                                 \
        _mm512_castps256_ps512(_mm256_set_m128((quads)[(i) + 4], (quads)[i])),                     \
        _mm256_set_m128((quads)[(i) + 12], (quads)[(i) + 8]), 1))

#elif LQ_LANES == 8

LQ_INLINE guint lq_mask_get_bits(LqMask mask) {
    return (guint)_mm256_movemask_ps((__m256)mask);
}

LQ_INLINE LqFloats lq_floats_select(LqMask mask, LqFloats yes, LqFloats no) {
    return _mm256_blendv_ps(no, yes, (__m256)mask);
}

LQ_INLINE LqFloats lq_floats_min(LqFloats a, LqFloats b) {
    return _mm256_min_ps(a, b);
}

LQ_INLINE LqFloats lq_floats_max(LqFloats a, LqFloats b) {
    return _mm256_max_ps(a, b);
}

LQ_INLINE LqFloats lq_floats_sqrt(LqFloats x) {
    return _mm256_sqrt_ps(x);
}

LQ_INLINE LqFloats lq_floats_floor(LqFloats x) {
    return _mm256_floor_ps(x);
}

#define LQ_EACH_QUAD(f, ...) f(0, __VA_ARGS__), f(4, __VA_ARGS__)
#define LQ_JOIN(quads, i) ((LqFloats)_mm256_set_m128((quads)[(i) + 4], (quads)[i]))

#else

/* Bit n is lane n. */
LQ_INLINE guint lq_mask_get_bits(LqMask mask) {
    LqInts bits = mask & (LqInts){1, 2, 4, 8};
    bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    return (guint)(bits[0] | bits[1]);
}

LQ_INLINE LqFloats lq_floats_select(LqMask mask, LqFloats yes, LqFloats no) {
    return (LqFloats)((mask & (LqInts)yes) | (~mask & (LqInts)no));
}

/* Each gives `b` where `a` is not a number. */
LQ_INLINE LqFloats lq_floats_min(LqFloats a, LqFloats b) {
    return lq_floats_select(a < b, a, b);
}

LQ_INLINE LqFloats lq_floats_max(LqFloats a, LqFloats b) {
    return lq_floats_select(a > b, a, b);
}

LQ_INLINE LqFloats lq_floats_sqrt(LqFloats x) {
    return (LqFloats){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}

LQ_INLINE LqFloats lq_floats_floor(LqFloats x) {
    /* Adding 2^23 rounds a smaller number to a whole one, and larger ones are whole already. */
    LqFloats magic = (LqFloats)(((LqInts)x & G_MININT32) | (LqInts)LQ_FLOATS(0x1p23F));
    LqFloats whole = lq_floats_select(lq_f4_abs(x) < 0x1p23F, x + magic - magic, x);
    return lq_floats_select(whole > x, whole - 1, whole);
}

#define LQ_EACH_QUAD(f, ...) f(0, __VA_ARGS__)
#define LQ_JOIN(quads, i) ((quads)[i])

#endif
// NOLINTEND(portability-simd-intrinsics)

/* The same shuffle within each quad of lanes, in which 4 to 7 are those of `b`. */
#define LQ_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, LQ_EACH_QUAD(LQ_PICK_FOUR, __VA_ARGS__))
#define LQ_PICK_FOUR(at, i, j, k, l) LQ_PICK(at, i), LQ_PICK(at, j), LQ_PICK(at, k), LQ_PICK(at, l)
#define LQ_PICK(at, i) ((at) + (i) % 4 + (i) / 4 * LQ_LANES)
/* The four lanes from `at` on. */
#define LQ_GET_QUAD(at, v) __builtin_shufflevector(v, v, at, (at) + 1, (at) + 2, (at) + 3)

/* ---- Masks, conversions and memory ---- */

LQ_INLINE gboolean lq_mask_any(LqMask mask) {
    return lq_mask_get_bits(mask) != 0;
}

LQ_INLINE LqMask lq_mask_from_bits(guint bits) {
    return ((gint32)bits & 1 << LQ_LANE_NUMBERS) != 0;
}

LQ_INLINE LqInts lq_ints_select(LqMask mask, LqInts yes, LqInts no) {
    return (LqInts)lq_floats_select(mask, (LqFloats)yes, (LqFloats)no);
}

/* Zero outside the mask. */
LQ_INLINE LqFloats lq_floats_keep(LqMask mask, LqFloats x) {
    return (LqFloats)(mask & (LqInts)x);
}

/* Truncates. Processors disagree on what is out of range, so clamp first. */
LQ_INLINE LqInts lq_floats_to_ints(LqFloats x) {
    return __builtin_convertvector(x, LqInts);
}

LQ_INLINE LqFloats lq_ints_to_floats(LqInts x) {
    return __builtin_convertvector(x, LqFloats);
}

/* Memory need not be aligned. */
LQ_INLINE LqFloats lq_floats_load(const void *memory) {
    LqFloats x;
    memcpy(&x, memory, sizeof x);
    return x;
}

LQ_INLINE LqInts lq_ints_load(const void *memory) {
    return (LqInts)lq_floats_load(memory);
}

LQ_INLINE void lq_floats_store(void *memory, LqFloats x) {
    memcpy(memory, &x, sizeof x);
}

LQ_INLINE void lq_ints_store(void *memory, LqInts x) {
    memcpy(memory, &x, sizeof x);
}

/* An LqF4 in each lane. */
typedef struct {
    LqFloats x, y, z, w;
} LqFloats4;

LQ_INLINE LqFloats4 lq_floats4_transpose(LqFloats4 v) {
    LqFloats a = LQ_SHUFFLE(v.x, v.y, 0, 4, 1, 5), b = LQ_SHUFFLE(v.x, v.y, 2, 6, 3, 7);
    LqFloats c = LQ_SHUFFLE(v.z, v.w, 0, 4, 1, 5), d = LQ_SHUFFLE(v.z, v.w, 2, 6, 3, 7);
    return (LqFloats4){LQ_SHUFFLE(a, c, 0, 1, 4, 5), LQ_SHUFFLE(a, c, 2, 3, 6, 7),
                       LQ_SHUFFLE(b, d, 0, 1, 4, 5), LQ_SHUFFLE(b, d, 2, 3, 6, 7)};
}

LQ_INLINE LqFloats4 lq_floats4_from_quads(const LqF4 quads[LQ_LANES]) {
    return lq_floats4_transpose(
        (LqFloats4){LQ_JOIN(quads, 0), LQ_JOIN(quads, 1), LQ_JOIN(quads, 2), LQ_JOIN(quads, 3)});
}

/* The LqF4 that lies each lane's offset, in bytes, from `base`. */
LQ_INLINE LqFloats4 lq_floats4_gather(const void *base, const guint32 offsets[LQ_LANES]) {
    LqF4 quads[LQ_LANES];
    LQ_UNROLL
    for (int i = 0; i < LQ_LANES; i++)
        quads[i] = *(const LqF4 *)((const char *)base + offsets[i]);
    return lq_floats4_from_quads(quads);
}

LQ_INLINE void lq_floats4_scatter(void *base, const guint32 offsets[LQ_LANES], LqFloats4 v) {
    v = lq_floats4_transpose(v);
    const LqFloats rows[] = {v.x, v.y, v.z, v.w};
    LQ_UNROLL
    for (int i = 0; i < 4; i++) {
        const LqF4 quads[] = {LQ_EACH_QUAD(LQ_GET_QUAD, rows[i])};
        LQ_UNROLL
        for (int j = 0; j < LQ_LANES / 4; j++)
            *(LqF4 *)((char *)base + offsets[i + 4 * j]) = quads[j];
    }
}

/* For those two, from indices of records. */
LQ_INLINE void lq_ints_to_offsets(guint32 offsets[LQ_LANES], LqInts indices, gsize record_size) {
    typedef guint32 Unsigned __attribute__((vector_size(sizeof indices)));
    lq_ints_store(offsets, (LqInts)((Unsigned)indices * (guint32)record_size));
}

/* ---- Ranges ---- */

LQ_INLINE LqFloats lq_floats_abs(LqFloats x) {
    return (LqFloats)((LqInts)x & G_MAXINT32);
}

/* `low` where it is not a number. */
LQ_INLINE LqFloats lq_floats_clamp(LqFloats x, float low, float high) {
    return lq_floats_min(lq_floats_max(x, LQ_FLOATS(low)), LQ_FLOATS(high));
}

LQ_INLINE float lq_floats_get_least(LqFloats x) {
    x = lq_floats_min(x, LQ_SHUFFLE(x, x, 2, 3, 0, 1));
    x = lq_floats_min(x, LQ_SHUFFLE(x, x, 1, 0, 3, 2));
    float least = x[0];
    LQ_UNROLL
    for (int i = 4; i < LQ_LANES; i += 4)
        least = MIN(x[i], least);
    return least;
}
