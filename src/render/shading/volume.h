/* KHR_materials_volume for the rasterisers, which follow no ray through it: the tint of a stated
 * thickness. `absorption` is the share of the light that each metre takes. */
#ifndef LQ_SHADING_VOLUME_H
#define LQ_SHADING_VOLUME_H

#include "elementary.h"

/* Beer and Lambert's law. */
LQ_FORMULA LqReal3 lq_volume_transmittance(LqReal3 absorption, LqReal distance) {
    return lq_real3_make(lq_real_decay(lq_real3_get(absorption, 0) * distance),
                         lq_real_decay(lq_real3_get(absorption, 1) * distance),
                         lq_real_decay(lq_real3_get(absorption, 2) * distance));
}

/* How much a mesh's matrix, of columns x, y and z, thickens a slab that has this normal. */
LQ_FORMULA LqReal lq_thickness_scale(LqReal3 normal, LqReal3 x, LqReal3 y, LqReal3 z) {
    LqReal3 local =
        lq_real3_make(lq_real3_dot(normal, x), lq_real3_dot(normal, y), lq_real3_dot(normal, z));
    return lq_real_sqrt(lq_real3_dot(local, local));
}

/* The tint of the whole volume. Where a ray meets both of its faces, each gives the square root. */
LQ_FORMULA LqReal3 lq_volume_tint(LqReal3 base_color, LqReal3 absorption, LqReal thickness) {
    return lq_real3_mul(base_color, lq_volume_transmittance(absorption, thickness));
}

#endif
