/* 128-bit integers, for products of two ticks on their way to a quotient that fits again. */
#pragma once

#include <glib.h>

__extension__ typedef unsigned __int128 LqWide;

static inline LqWide lq_wide_gcd(LqWide a, LqWide b) {
    while (b != 0) {
        LqWide rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}
