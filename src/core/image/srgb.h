/* The sRGB curve, between codes and linear light, each 0 to 1. */
#pragma once

#include <glib.h>
#include <math.h>

static inline double lq_srgb_decode(double code) {
    return code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4);
}

static inline double lq_srgb_encode(double light) {
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

/* The light of each code of 8 or 16 bits. Safe on any thread, and never freed. */
const float *lq_srgb_get_table(guint bits);
