/* KHR_materials_anisotropy: GGX that is rougher along one direction in the surface. */
#ifndef LQ_SHADING_ANISOTROPY_H
#define LQ_SHADING_ANISOTROPY_H

#include "real.h"

/* What stands for a missing texture. */
#define LQ_ANISOTROPY_TEXEL lq_real3_make(LQ_REAL(1.0F), LQ_REAL(0.5F), LQ_REAL(1.0F))

/* The unit direction of more roughness. `handedness` is the tangent's w, and the last two are those
 * of the material's rotation. */
LQ_FORMULA LqReal3 lq_anisotropy_direction(LqReal3 normal, LqReal3 tangent, LqReal handedness,
                                           LqReal3 texel, float cosine, float sine) {
    /* The offset gives a direction to a texel that has none. */
    LqReal x = lq_real3_get(texel, 0) - 0.499999F, y = lq_real3_get(texel, 1) - 0.5F;
    LqReal3 along = lq_real3_add_scaled(tangent, normal, -lq_real3_dot(normal, tangent));
    return lq_real3_normalize(lq_real3_add_scaled(lq_real3_scale(along, x * cosine - y * sine),
                                                  lq_real3_cross(normal, along),
                                                  (x * sine + y * cosine) * handedness));
}

LQ_FORMULA LqReal lq_anisotropy_widen(LqReal alpha, LqReal strength) {
    return alpha + (1.0F - alpha) * strength * strength;
}

/* The parts of `v` along the direction, across it, and along the normal. */
LQ_FORMULA LqReal3 lq_anisotropy_localize(LqReal3 normal, LqReal3 direction, LqReal3 v) {
    return lq_real3_make(lq_real3_dot(direction, v),
                         lq_real3_dot(lq_real3_cross(normal, direction), v),
                         lq_real3_dot(normal, v));
}

/* In these, vectors are local, and `alphas` are (along, across, 1). */
LQ_FORMULA LqReal lq_anisotropic_distribution(LqReal3 halfway, LqReal3 alphas) {
    LqReal3 stretched = lq_real3_div(halfway, alphas);
    LqReal spread = lq_real_max(lq_real3_dot(stretched, stretched), 1e-6F);
    return 1.0F / (LQ_PI_F * lq_real3_get(alphas, 0) * lq_real3_get(alphas, 1) * spread * spread);
}

LQ_FORMULA LqReal lq_anisotropic_smith_term(LqReal3 v, LqReal3 alphas) {
    LqReal3 stretched = lq_real3_mul(v, alphas);
    return lq_real_sqrt(lq_real3_dot(stretched, stretched));
}

/* A prefiltered sky has no long highlights. Reflecting it about this normal, which leans towards
 * the view along the direction, draws them out (McAuley, 2015). */
LQ_FORMULA LqReal3 lq_anisotropy_bend_normal(LqReal3 normal, LqReal3 view, LqReal3 direction,
                                             LqReal strength, LqReal roughness) {
    LqReal3 across = lq_real3_cross(normal, direction);
    LqReal3 bent = lq_real3_add_scaled(view, across, -lq_real3_dot(view, across));
    LqReal kept = 1.0F - strength * (1.0F - roughness), squared = kept * kept;
    return lq_real3_normalize(lq_real3_mix(bent, normal, squared * squared));
}

#endif
