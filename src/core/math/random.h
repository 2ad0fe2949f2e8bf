/* Counter-based random numbers, so that the order of work cannot change them. */
#pragma once

#include <glib.h>

/* Output number `index + 1` of SplitMix64, started from `seed`. */
static inline guint64 lq_random_at(guint64 seed, guint64 index) {
    guint64 z = seed + (index + 1) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    z = (z ^ (z >> 30)) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
    return z ^ (z >> 31);
}
