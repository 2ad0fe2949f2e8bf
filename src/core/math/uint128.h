/* 128-bit integers, for products of two ticks on their way to a quotient that fits again. */
#pragma once

#include <glib.h>

__extension__ typedef unsigned __int128 LqUint128;

static inline LqUint128 lq_uint128_gcd(LqUint128 a, LqUint128 b) {
    while (b != 0) {
        LqUint128 rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}
