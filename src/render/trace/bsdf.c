#include "bsdf.h"

#include "shading/layers.h"

static float evaluate_sheen(const LqSurfaceMaterial *surface, float nl, LqF4 halfway) {
    return lq_sheen_lobe(surface->sheen_roughness, nl, surface->specular.n_dot_v,
                         lq_f4_dot(surface->specular.normal, halfway));
}

/* ---- Punctual lights ---- */

LqF4 lq_surface_reflect_light(const LqSurfaceMaterial *surface, LqF4 light) {
    LqShadingPoint point = {surface->specular.normal,
                            surface->view,
                            surface->specular.n_dot_v,
                            surface->base_color,
                            surface->metallic,
                            sqrtf(surface->specular.alpha),
                            surface->f0,
                            surface->f90};
    int layers = LQ_HAS_METAL;
    if (surface->transmission > 0) {
        layers |= LQ_HAS_TRANSMISSION;
        point.transmission = surface->transmission;
        point.transmission_roughness = sqrtf(surface->transmitted.alpha);
    }
    if (surface->sheen_albedo > 0) {
        layers |= LQ_HAS_SHEEN;
        point.sheen_color = surface->sheen_color;
        point.sheen_roughness = surface->sheen_roughness;
        point.sheen_albedo = surface->sheen_albedo;
    }
    if (surface->clearcoat_weight > 0) {
        layers |= LQ_HAS_CLEARCOAT;
        point.clearcoat_normal = surface->clearcoat.normal;
        point.clearcoat = surface->clearcoat_weight;
        point.clearcoat_roughness = sqrtf(surface->clearcoat.alpha);
    }
    return lq_reflect_light(point, layers, light);
}

/* ---- All other light ---- */

static LqF4 get_multiple_scattering(LqGgxAlbedo albedo, LqF4 f0, float f90) {
    return 1 / lq_single_scattering_share(f0, f90, albedo.head_on, albedo.grazing);
}

static float get_white_albedo(const LqGgx *lobe) {
    LqGgxAlbedo albedo = lq_ggx_get_albedo(lobe);
    return albedo.head_on + albedo.grazing;
}

void lq_bsdf_init(LqBsdf *bsdf, const LqSurfaceMaterial *surface) {
    LqGgxAlbedo albedo = lq_ggx_get_albedo(&surface->specular);
    float base = lq_sheen_scaling(surface->sheen_color, surface->sheen_albedo) *
                 (1 - surface->clearcoat_weight);
    LqF4 of_dielectric = get_multiple_scattering(albedo, surface->f0, surface->f90);
    LqF4 of_metal = get_multiple_scattering(albedo, surface->base_color, 1);
    LqF4 reflected = of_dielectric * (surface->f0 * albedo.head_on + surface->f90 * albedo.grazing);
    LqF4 entering = surface->base_color * (base * (1 - surface->metallic) *
                                           lq_saturate(1 - lq_f4_max_component(reflected)));
    bsdf->surface = surface;
    bsdf->diffuse = entering * (1 - surface->transmission);
    bsdf->passed = entering * surface->transmission;
    bsdf->sheen = surface->sheen_color * (1 - surface->clearcoat_weight);
    bsdf->head_on = base * lq_f4_mix(of_dielectric * surface->f0, of_metal * surface->base_color,
                                     surface->metallic);
    bsdf->grazing = base * lq_f4_mix(of_dielectric * surface->f90, of_metal, surface->metallic);
    bsdf->clearcoat = surface->clearcoat_weight > 0
                          ? surface->clearcoat_weight / get_white_albedo(&surface->clearcoat)
                          : 0;

    float *probabilities = bsdf->probabilities, total = 1e-30F;
    probabilities[LQ_LOBE_DIFFUSE] = lq_f4_sum(bsdf->diffuse + bsdf->sheen * surface->sheen_albedo);
    probabilities[LQ_LOBE_SPECULAR] =
        lq_f4_sum(bsdf->head_on * albedo.head_on + bsdf->grazing * albedo.grazing);
    probabilities[LQ_LOBE_CLEARCOAT] = 3 * surface->clearcoat_weight;
    probabilities[LQ_LOBE_TRANSMISSION] = lq_f4_sum(bsdf->passed);
    for (LqLobe lobe = 0; lobe < LQ_LOBE_COUNT; lobe++)
        total += probabilities[lobe];
    for (LqLobe lobe = 0; lobe < LQ_LOBE_COUNT; lobe++)
        probabilities[lobe] /= total;
}

static void add_reflection(const LqBsdf *bsdf, LqF4 light, LqBsdfValue *sum) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    float nl = lq_f4_dot(surface->specular.normal, light);
    if (nl <= 0 && bsdf->clearcoat <= 0)
        return;
    LqF4 halfway = lq_f4_normalize(light + surface->view);
    if (nl > 0) {
        LqGgxValue specular = lq_ggx_evaluate(&surface->specular, light, halfway);
        float grazing = lq_schlick_weight(lq_f4_dot(surface->view, halfway));
        sum->value += bsdf->diffuse * (nl / LQ_PI_F) +
                      lq_f4_mix(bsdf->head_on, bsdf->grazing, grazing) * specular.value;
        sum->pdf += bsdf->probabilities[LQ_LOBE_DIFFUSE] * nl / LQ_PI_F +
                    bsdf->probabilities[LQ_LOBE_SPECULAR] * specular.pdf;
        if (surface->sheen_albedo > 0)
            sum->value += bsdf->sheen * evaluate_sheen(surface, nl, halfway);
    }
    if (bsdf->clearcoat > 0) {
        LqGgxValue clearcoat = lq_ggx_evaluate(&surface->clearcoat, light, halfway);
        sum->value += bsdf->clearcoat * clearcoat.value;
        sum->pdf += bsdf->probabilities[LQ_LOBE_CLEARCOAT] * clearcoat.pdf;
    }
}

static void add_transmission(const LqBsdf *bsdf, LqF4 light, LqBsdfValue *sum) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    if (bsdf->probabilities[LQ_LOBE_TRANSMISSION] <= 0 || surface->is_clear)
        return;
    LqF4 mirrored = lq_f4_reflect(light, surface->transmitted.normal);
    LqGgxValue transmitted =
        lq_ggx_evaluate(&surface->transmitted, mirrored, lq_f4_normalize(mirrored + surface->view));
    sum->value += bsdf->passed * (transmitted.value / get_white_albedo(&surface->transmitted));
    sum->pdf += bsdf->probabilities[LQ_LOBE_TRANSMISSION] * transmitted.pdf;
}

/* A normal map tips part of each lobe below the geometric face. That part is folded back, so a
 * bumpy surface neither loses light nor leaks it. */
LqBsdfValue lq_bsdf_evaluate(const LqBsdf *bsdf, LqF4 light) {
    LqF4 folded = lq_f4_reflect(light, bsdf->surface->face);
    LqBsdfValue sum = {0};
    if (lq_f4_dot(bsdf->surface->face, light) >= 0) {
        add_reflection(bsdf, light, &sum);
        add_reflection(bsdf, folded, &sum);
    } else {
        add_transmission(bsdf, light, &sum);
        add_transmission(bsdf, folded, &sum);
    }
    return sum;
}

/* Stretches the chosen lobe's part of `u` over the whole range, which keeps its strata. */
static LqLobe choose_lobe(const LqBsdf *bsdf, float *u) {
    LqLobe lobe = 0;
    for (; lobe < LQ_LOBE_COUNT && *u >= bsdf->probabilities[lobe]; lobe++)
        *u -= bsdf->probabilities[lobe];
    if (lobe < LQ_LOBE_COUNT)
        *u /= bsdf->probabilities[lobe];
    return lobe;
}

LqBsdfSample lq_bsdf_sample(const LqBsdf *bsdf, LqSample2D sample) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    LqLobe lobe = choose_lobe(bsdf, &sample.u);
    if (lobe == LQ_LOBE_COUNT)
        return (LqBsdfSample){lobe};
    if (lobe == LQ_LOBE_TRANSMISSION && surface->is_clear)
        return (LqBsdfSample){lobe, -surface->view, bsdf->passed / bsdf->probabilities[lobe]};
    const LqGgx *ggx = lobe == LQ_LOBE_CLEARCOAT      ? &surface->clearcoat
                       : lobe == LQ_LOBE_TRANSMISSION ? &surface->transmitted
                                                      : &surface->specular;
    LqF4 light = lobe == LQ_LOBE_DIFFUSE
                     ? lq_f4_around(ggx->normal, lq_f4_on_sphere(sqrtf(1 - sample.u), sample.v))
                     : lq_ggx_sample(ggx, surface->view, sample);
    if (!(lq_f4_dot(ggx->normal, light) > 0))
        return (LqBsdfSample){lobe};
    if (lobe == LQ_LOBE_TRANSMISSION)
        light = lq_f4_reflect(light, ggx->normal);
    if ((lq_f4_dot(surface->face, light) < 0) != (lobe == LQ_LOBE_TRANSMISSION))
        light = lq_f4_reflect(light, surface->face);
    LqBsdfValue scatter = lq_bsdf_evaluate(bsdf, light);
    return scatter.pdf > 0 ? (LqBsdfSample){lobe, light, scatter.value / scatter.pdf, scatter.pdf}
                           : (LqBsdfSample){lobe};
}
