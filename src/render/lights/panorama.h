/* Reading a panorama on the processor. Pure functions. */
#pragma once

#include "float4.h"
#include "scene.h"

/* For lq_panorama_locate. The panorama's up is the World's. */
static inline LqF4 lq_panorama_get_right(const LqEnvironment *environment) {
    double turn = environment->panorama_rotation;
    return (LqF4){(float)cos(turn), 0, (float)-sin(turn)};
}

/* Bilinear, at coordinates from 0 to 1. It wraps around from side to side. */
static inline LqF4 lq_panorama_read(const LqPanorama *panorama, float u, float v) {
    guint width = panorama->width, height = panorama->height;
    float x = u * (float)width + 0.5F, y = v * (float)height + 0.5F;
    guint column = (guint)x, row = (guint)y;
    gsize left = (column > 0 ? column : width) - 1, right = column < width ? column : 0;
    gsize above = (gsize)(MAX(row, 1) - 1) * width, below = (gsize)MIN(row, height - 1) * width;
    const float *rgb = panorama->rgb;
    float across = x - (float)column;
    return lq_f4_mix(
        lq_f4_mix(lq_f4_load(rgb, above + left, 3), lq_f4_load(rgb, above + right, 3), across),
        lq_f4_mix(lq_f4_load(rgb, below + left, 3), lq_f4_load(rgb, below + right, 3), across),
        y - (float)row);
}
