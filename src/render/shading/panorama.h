/* Where a direction falls in an equirectangular panorama. */
#ifndef LQ_SHADING_PANORAMA_H
#define LQ_SHADING_PANORAMA_H

#include "real.h"

/* From 0 to 1. `right` and `up` are the panorama's unit axes, and `direction` has any length. */
LQ_STRUCT(LqPanoramaUv) {
    LqReal u, v;
};

LQ_FORMULA LqPanoramaUv lq_panorama_locate(LqReal3 direction, LqReal3 right, LqReal3 up) {
    LqReal x = lq_real3_dot(direction, right);
    LqReal ahead = lq_real3_dot(direction, lq_real3_cross(up, right));
    LqPanoramaUv uv;
    uv.u = 0.5F + lq_real_atan2(x, ahead) / (2.0F * LQ_PI_F);
    uv.v =
        lq_real_atan2(lq_real_sqrt(x * x + ahead * ahead), lq_real3_dot(direction, up)) / LQ_PI_F;
    return uv;
}

#endif
