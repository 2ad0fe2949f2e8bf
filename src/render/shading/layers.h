/* glTF's material model: appendix B of the specification, and the layers of its extensions. All
 * directions are unit vectors from the surface. */
#ifndef LQ_SHADING_LAYERS_H
#define LQ_SHADING_LAYERS_H

#include "anisotropy.h"
#include "brdf.h"
#include "thin-film.h"
#include "volume.h"

/* The optional layers, as bits. The members of a layer that a material lacks are never read. */
#define LQ_HAS_TRANSMISSION 1
#define LQ_HAS_SHEEN 2
#define LQ_HAS_CLEARCOAT 4
#define LQ_HAS_METAL 8 /* without it, `metallic` must be 0 */
#define LQ_HAS_IRIDESCENCE 16
#define LQ_HAS_ANISOTROPY 32

/* A material at one point, with its textures read. */
LQ_STRUCT(LqShadingPoint) {
    LqReal3 normal, view;
    LqReal n_dot_v;
    LqReal3 base_color;
    LqReal metallic, roughness;
    LqReal3 f0; /* a dielectric's reflectance straight on */
    LqReal f90; /* and at a grazing angle */

    LqReal transmission, transmission_roughness;
    LqReal3 transmitted_color; /* the base colour, and what a volume absorbs */
    LqReal3 sheen_color;
    LqReal sheen_roughness, sheen_albedo;
    LqReal3 clearcoat_normal;
    LqReal clearcoat, clearcoat_roughness; /* `clearcoat` includes its Fresnel term */
    LqIridescence iridescence;
    LqReal anisotropy;
    LqReal3 anisotropy_direction;
};

LQ_FORMULA LqReal lq_get_n_dot_v(LqReal3 normal, LqReal3 view) {
    LqReal cosine = lq_real_abs(lq_real3_dot(normal, view));
    LqReal positive = lq_real_max(cosine, 1e-4F);
    return lq_real_min(positive, 1.0F);
}

LQ_FORMULA LqReal lq_clearcoat_fresnel(LqReal n_dot_v) {
    return 0.04F + 0.96F * lq_schlick_weight(n_dot_v);
}

/* `texel` is the normal map's, and `handedness` the tangent's w. */
LQ_FORMULA LqReal3 lq_apply_normal_map(LqReal3 normal, LqReal3 tangent, LqReal handedness,
                                       LqReal3 texel, float scale) {
    /* Scaling the normal up by the tangent's length spares a division. */
    LqReal3 along = lq_real3_add_scaled(tangent, normal, -lq_real3_dot(normal, tangent));
    LqReal length_squared = lq_real3_dot(along, along);
    LqReal3 bent = lq_real3_sub(lq_real3_add(texel, texel), LQ_REAL3_WHITE);
    LqReal3 aside = lq_real3_add_scaled(lq_real3_scale(along, lq_real3_get(bent, 0) * scale),
                                        lq_real3_cross(normal, along),
                                        lq_real3_get(bent, 1) * scale * handedness);
    return lq_real3_normalize(lq_real3_add_scaled(
        aside, normal, lq_real3_get(bent, 2) * lq_real_sqrt(lq_real_max(length_squared, 1e-24F))));
}

/* ---- Punctual lights, by glTF's formulas exactly ---- */

/* GGX with Smith's height-correlated masking, times n_dot_l. */
LQ_FORMULA LqReal lq_specular_lobe(LqReal3 normal, LqReal n_dot_v, LqReal3 light, LqReal3 halfway,
                                   LqReal roughness) {
    LqReal alpha = lq_real_max(roughness * roughness, LQ_LEAST_PUNCTUAL_ALPHA);
    LqReal n_dot_l = lq_real_saturate(lq_real3_dot(normal, light));
    return 0.5F * lq_ggx_distribution(normal, halfway, alpha * alpha) * n_dot_l /
           lq_smith_denominator(n_dot_l, n_dot_v, alpha * alpha);
}

/* The same, for the base of an anisotropic material. */
LQ_FORMULA LqReal lq_anisotropic_lobe(LqShadingPoint s, LqReal3 light, LqReal3 halfway) {
    LqReal alpha = lq_real_max(s.roughness * s.roughness, LQ_LEAST_PUNCTUAL_ALPHA);
    LqReal3 alphas = lq_real3_make(lq_anisotropy_widen(alpha, s.anisotropy), alpha, LQ_REAL(1.0F));
    LqReal3 l = lq_anisotropy_localize(s.normal, s.anisotropy_direction, light);
    LqReal3 v = lq_anisotropy_localize(s.normal, s.anisotropy_direction, s.view);
    LqReal3 h = lq_anisotropy_localize(s.normal, s.anisotropy_direction, halfway);
    LqReal n_dot_l = lq_real_saturate(lq_real3_get(l, 2));
    return 0.5F * lq_anisotropic_distribution(h, alphas) * n_dot_l /
           (n_dot_l * lq_anisotropic_smith_term(v, alphas) +
            s.n_dot_v * lq_anisotropic_smith_term(l, alphas));
}

/* A thin wall scatters a light behind it as it would reflect the light's mirror image. */
LQ_FORMULA LqReal3 lq_transmit_light(LqShadingPoint s, int layers, LqReal3 light) {
    LqReal3 mirrored = lq_real3_reflect(light, s.normal);
    LqReal3 halfway = lq_real3_normalize(lq_real3_add(mirrored, s.view));
    LqReal3 fresnel =
        lq_real3_mix(s.f0, lq_real3_splat(s.f90), lq_schlick_weight(lq_real3_dot(s.view, halfway)));
    if ((layers & LQ_HAS_IRIDESCENCE) != 0)
        fresnel = lq_real3_mix(fresnel, s.iridescence.dielectric, s.iridescence.weight);
    LqReal lobe =
        lq_specular_lobe(s.normal, s.n_dot_v, mirrored, halfway, s.transmission_roughness);
    return lq_real3_scale(s.transmitted_color, lobe * (1.0F - s.metallic) * s.transmission *
                                                   (1.0F - lq_real3_max_component(fresnel)));
}

/* Radiance along the view for each lux from the direction `light`, on either side. */
LQ_FORMULA LqReal3 lq_reflect_light(LqShadingPoint s, int layers, LqReal3 light) {
    LqReal3 halfway = lq_real3_normalize(lq_real3_add(light, s.view));
    LqReal n_dot_l = lq_real_saturate(lq_real3_dot(s.normal, light));
    LqReal grazing = lq_schlick_weight(lq_real3_dot(s.view, halfway));
    LqReal3 dielectric = lq_real3_mix(s.f0, lq_real3_splat(s.f90), grazing);
    LqReal3 metal = lq_real3_mix(s.base_color, LQ_REAL3_WHITE, grazing);
    if ((layers & LQ_HAS_IRIDESCENCE) != 0) {
        dielectric = lq_real3_mix(dielectric, s.iridescence.dielectric, s.iridescence.weight);
        metal = lq_real3_mix(metal, s.iridescence.metal, s.iridescence.weight);
    }
    LqReal diffuse = (1.0F - s.metallic) * (1.0F - lq_real3_max_component(dielectric)) * n_dot_l *
                     (1.0F / LQ_PI_F);
    LqReal3 sum =
        lq_real3_scale(lq_real3_mix(dielectric, metal, s.metallic),
                       (layers & LQ_HAS_ANISOTROPY) != 0
                           ? lq_anisotropic_lobe(s, light, halfway)
                           : lq_specular_lobe(s.normal, s.n_dot_v, light, halfway, s.roughness));
    if ((layers & LQ_HAS_TRANSMISSION) != 0) {
        diffuse *= 1.0F - s.transmission;
        sum = lq_real3_add(sum, lq_transmit_light(s, layers, light));
    }
    sum = lq_real3_add_scaled(sum, s.base_color, diffuse);
    if ((layers & LQ_HAS_SHEEN) != 0)
        sum = lq_real3_add_scaled(
            lq_real3_scale(sum, lq_sheen_scaling(s.sheen_color, s.sheen_albedo)), s.sheen_color,
            lq_sheen_lobe(s.sheen_roughness, n_dot_l, s.n_dot_v, lq_real3_dot(s.normal, halfway)));
    if ((layers & LQ_HAS_CLEARCOAT) != 0) {
        LqReal n_dot_v = lq_get_n_dot_v(s.clearcoat_normal, s.view);
        LqReal lobe =
            lq_specular_lobe(s.clearcoat_normal, n_dot_v, light, halfway, s.clearcoat_roughness);
        sum = lq_real3_mix(sum, lq_real3_splat(lobe), s.clearcoat);
    }
    return sum;
}

/* ---- The environment, for rasterisers, which read it prefiltered ---- */

/* The factors of the light that leaves along the view. A clearcoat adds `clearcoat` times its own
 * reflection. */
LQ_STRUCT(LqSkyWeights) {
    LqReal3 diffuse;  /* of the sky around the normal */
    LqReal3 specular; /* of the sky around lq_specular_direction */
    LqReal3 passed;   /* of what is behind the surface */
};

/* A rough lobe leans from the mirror direction towards the normal. Not of unit length. */
LQ_FORMULA LqReal3 lq_specular_direction(LqReal3 normal, LqReal3 view, LqReal roughness) {
    LqReal alpha = roughness * roughness;
    LqReal3 mirrored = lq_real3_scale(lq_real3_reflect(view, normal), LQ_REAL(-1.0F));
    return lq_real3_mix(mirrored, normal, alpha * alpha);
}

/* The normal about which the base reflects the sky. */
LQ_FORMULA LqReal3 lq_reflecting_normal(LqShadingPoint s, int layers) {
    return (layers & LQ_HAS_ANISOTROPY) != 0
               ? lq_anisotropy_bend_normal(s.normal, s.view, s.anisotropy_direction, s.anisotropy,
                                           s.roughness)
               : s.normal;
}

/* With multiple scattering. */
LQ_FORMULA LqReal3 lq_specular_albedo(LqReal3 f0, LqReal f90, LqReal head_on, LqReal grazing) {
    return lq_real3_div(lq_real3_add_scaled(lq_real3_splat(f90 * grazing), f0, head_on),
                        lq_single_scattering_share(f0, f90, head_on, grazing));
}

LQ_FORMULA LqReal3 lq_film_albedo(LqReal3 reflectance, LqReal white_albedo) {
    return lq_real3_div(lq_real3_scale(reflectance, white_albedo),
                        lq_film_scattering_share(reflectance, white_albedo));
}

LQ_FORMULA LqSkyWeights lq_weigh_sky(LqShadingPoint s, int layers) {
    /* Least-squares fits to the integrals of GGX's directional albedo, within 0.01 RMS. The usual
     * fit, by Karis, is off by 0.11 for this masking. */
    LqReal a = s.roughness * s.roughness, c = s.n_dot_v, away = 1.0F - c;
    LqReal lost = a * c * (0.0986F + a * (0.3786F + 0.9034F * c + 1.092F * a)) /
                  (c * c + a * a * (0.6227F + 1.8997F * c));
    LqReal grazing = (c * lq_schlick_weight(c) + a * away * (1.6754F * c * away + 0.0379F)) /
                     (c + a * (0.2747F + c * (3.5247F + 74.92F * a)));
    LqReal head_on = lq_real_max(1.0F - lost - grazing, 0.0F);

    LqReal3 dielectric = lq_specular_albedo(s.f0, s.f90, head_on, grazing);
    LqReal3 specular = dielectric;
    if ((layers & LQ_HAS_METAL) != 0)
        specular = lq_real3_mix(dielectric,
                                lq_specular_albedo(s.base_color, LQ_REAL(1.0F), head_on, grazing),
                                s.metallic);
    if ((layers & LQ_HAS_IRIDESCENCE) != 0) {
        LqReal3 film = lq_film_albedo(s.iridescence.dielectric, head_on + grazing);
        LqReal3 on_metal = lq_film_albedo(s.iridescence.metal, head_on + grazing);
        dielectric = lq_real3_mix(dielectric, film, s.iridescence.weight);
        specular =
            lq_real3_mix(specular, lq_real3_mix(film, on_metal, s.metallic), s.iridescence.weight);
    }
    LqReal entering =
        (1.0F - s.metallic) * lq_real_saturate(1.0F - lq_real3_max_component(dielectric));
    LqReal passed = (layers & LQ_HAS_TRANSMISSION) != 0 ? s.transmission : LQ_REAL(0.0F);
    LqReal under_coat = (layers & LQ_HAS_CLEARCOAT) != 0 ? 1.0F - s.clearcoat : LQ_REAL(1.0F);
    LqReal base = under_coat;
    if ((layers & LQ_HAS_SHEEN) != 0)
        base *= lq_sheen_scaling(s.sheen_color, s.sheen_albedo);

    LqSkyWeights weights;
    weights.diffuse = lq_real3_scale(s.base_color, base * entering * (1.0F - passed));
    weights.specular = lq_real3_scale(specular, base);
    weights.passed = (layers & LQ_HAS_TRANSMISSION) != 0
                         ? lq_real3_scale(s.transmitted_color, base * entering * passed)
                         : lq_real3_splat(LQ_REAL(0.0F));
    if ((layers & LQ_HAS_SHEEN) != 0)
        weights.diffuse =
            lq_real3_add_scaled(weights.diffuse, s.sheen_color, under_coat * s.sheen_albedo);
    return weights;
}

#endif
