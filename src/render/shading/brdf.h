/* The terms of glTF's BRDF, for every back end. n is the normal, l the direction to the
 * light, v that to the viewer and h the half vector. `alpha` is roughness squared. */
#ifndef LQ_SHADING_BRDF_H
#define LQ_SHADING_BRDF_H

#include "real.h"

/* The least alpha under a punctual light, whose reflection in a true mirror would cover no
 * pixel. */
#define LQ_LEAST_PUNCTUAL_ALPHA 0.002F

/* The weight of the grazing reflectance in Schlick's Fresnel term. */
LQ_FORMULA LqReal lq_schlick_weight(LqReal cosine) {
    LqReal x = 1.0F - lq_real_saturate(cosine), squared = x * x;
    return squared * squared * x;
}

/* GGX's distribution of normals. It takes the sine, since one less the squared cosine would have
 * too few digits for a mirror. */
LQ_FORMULA LqReal lq_ggx_distribution(LqReal3 normal, LqReal3 halfway, LqReal alpha_squared) {
    LqReal3 sine = lq_real3_cross(normal, halfway);
    LqReal spread = lq_real3_dot(sine, sine) * (1.0F - alpha_squared) + alpha_squared;
    return alpha_squared / (LQ_PI_F * spread * spread);
}

/* One direction's part of Smith's masking for GGX. */
LQ_FORMULA LqReal lq_smith_term(LqReal cosine, LqReal alpha_squared) {
    return lq_real_sqrt(cosine * cosine * (1.0F - alpha_squared) + alpha_squared);
}

/* The height-correlated visibility term is 0.5 over this. */
LQ_FORMULA LqReal lq_smith_denominator(LqReal n_dot_l, LqReal n_dot_v, LqReal alpha_squared) {
    return n_dot_l * lq_smith_term(n_dot_v, alpha_squared) +
           n_dot_v * lq_smith_term(n_dot_l, alpha_squared);
}

/* Dividing a GGX lobe by this adds the light that scatters more than once between microfacets, so
 * that white stays white (Fdez-Aguera, 2019). The lobe's own albedo is f0 * head_on + f90 *
 * grazing. */
LQ_FORMULA LqReal3 lq_single_scattering_share(LqReal3 f0, LqReal f90, LqReal head_on,
                                              LqReal grazing) {
    LqReal3 rise = lq_real3_sub(lq_real3_splat(f90), f0);
    LqReal3 mean_fresnel = lq_real3_add_scaled(f0, rise, LQ_REAL(1.0F / 21.0F));
    return lq_real3_add_scaled(LQ_REAL3_WHITE, lq_real3_min(mean_fresnel, LQ_REAL3_WHITE),
                               head_on + grazing - 1.0F);
}

/* The Charlie distribution with Ashikhmin's visibility, times n_dot_l. */
LQ_FORMULA LqReal lq_sheen_lobe(LqReal roughness, LqReal n_dot_l, LqReal n_dot_v, LqReal n_dot_h) {
    LqReal clamped = lq_real_max(roughness, 0.07F), sharpness = 1.0F / (clamped * clamped);
    LqReal sine_squared = lq_real_max(1.0F - n_dot_h * n_dot_h, 1e-9F);
    LqReal distribution =
        (2.0F + sharpness) * lq_real_pow(sine_squared, sharpness / 2.0F) / (2.0F * LQ_PI_F);
    return distribution * n_dot_l / (4.0F * (n_dot_l + n_dot_v - n_dot_l * n_dot_v));
}

/* The share of light that a sheen layer leaves for the base under it. */
LQ_FORMULA LqReal lq_sheen_scaling(LqReal3 color, LqReal albedo) {
    return 1.0F - lq_real3_max_component(color) * albedo;
}

#endif
