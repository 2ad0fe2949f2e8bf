/* Random numbers that are pure functions of the seed, the frame's number, the pixel and the sample:
 * the first two dimensions of Sobol's sequence, Owen-scrambled and shuffled by hashing (Burley,
 * 2020). Any first 2^k samples of a dimension are stratified, and dimensions are independent. */
#pragma once

#include <glib.h>
#include <math.h>

/* Each from 0 up to but not including 1. */
typedef struct {
    float u, v;
} LqSample2D;

/* The dimensions that the camera takes; a profile numbers its own from LQ_DIMENSION_FREE. */
enum { LQ_DIMENSION_PIXEL, LQ_DIMENSION_LENS, LQ_DIMENSION_TIME, LQ_DIMENSION_FREE };

static inline guint32 lq_hash_combine(guint32 key, guint32 value) {
    guint32 x = key ^ (value + 0x9e3779b9U + (key << 6) + (key >> 2));
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

/* A frame's key. A pixel's own is lq_hash_combine(key, its index). */
static inline guint32 lq_sample_key(guint64 seed, guint64 frame) {
    guint32 key = lq_hash_combine(lq_hash_combine(0, (guint32)seed), (guint32)(seed >> 32));
    return lq_hash_combine(lq_hash_combine(key, (guint32)frame), (guint32)(frame >> 32));
}

static inline guint32 lq_bits_reverse(guint32 x) {
    x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
    x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
    x = (x & 0x0f0f0f0fU) << 4 | (x >> 4 & 0x0f0f0f0fU);
    return __builtin_bswap32(x);
}

/* Flips each bit by a hash of the bits below it, and returns them in reverse. */
static inline guint32 lq_bits_scramble(guint32 x, guint32 key) {
    x = (x ^ x * 0x3d20adeaU) + key;
    x *= key >> 16 | 1;
    x ^= x * 0x05526c56U;
    return lq_bits_reverse(x ^ x * 0x53a22864U);
}

static inline LqSample2D lq_sample_get(guint32 key, guint32 index, guint32 dimension) {
    guint32 shuffle = lq_hash_combine(key, dimension);
    guint32 first = lq_bits_scramble(lq_bits_reverse(index), shuffle), second = first;
    /* Sobol's second matrix is Pascal's triangle modulo 2. */
    second ^= second >> 1 & 0x55555555U;
    second ^= second >> 2 & 0x33333333U;
    second ^= second >> 4 & 0x0f0f0f0fU;
    second ^= second >> 8 & 0x00ff00ffU;
    second ^= second >> 16;
    return (LqSample2D){
        (float)(lq_bits_scramble(first, lq_hash_combine(shuffle, 1)) >> 8) * 0x1p-24F,
        (float)(lq_bits_scramble(second, lq_hash_combine(shuffle, 2)) >> 8) * 0x1p-24F,
    };
}

/* Evenly over the disc of radius 1, by the concentric map, which keeps strata compact. */
static inline LqSample2D lq_sample_to_disc(LqSample2D sample) {
    float x = 2 * sample.u - 1, y = 2 * sample.v - 1;
    gboolean is_wide = fabsf(x) > fabsf(y);
    float radius = is_wide ? x : y;
    float angle = radius == 0 ? 0 : (float)G_PI_4 * (is_wide ? y / x : 2 - x / y);
    return (LqSample2D){radius * cosf(angle), radius * sinf(angle)};
}
