#include "bsdf.h"

#include "shading/layers.h"

static float evaluate_sheen(const LqSurfaceMaterial *surface, float nl, LqF4 halfway) {
    return lq_sheen_lobe(surface->sheen_roughness, nl, surface->specular.n_dot_v,
                         lq_f4_dot(surface->specular.normal, halfway));
}

/* ---- Punctual lights ---- */

static LqF4 refract_light(const LqBsdf *bsdf, LqF4 light) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    LqGgx lobe = surface->transmitted;
    lobe.alpha = MAX(lobe.alpha, LQ_LEAST_PUNCTUAL_ALPHA);
    return bsdf->passed *
           lq_boundary_get_refraction_pdf(&surface->boundary, &lobe, surface->view, light);
}

static inline LqShadingPoint describe_base(const LqSurfaceMaterial *surface) {
    return (LqShadingPoint){surface->specular.normal,
                            surface->view,
                            surface->specular.n_dot_v,
                            surface->base_color,
                            surface->metallic,
                            sqrtf(surface->specular.alpha),
                            surface->f0,
                            surface->f90};
}

G_GNUC_NO_INLINE static LqF4 reflect_by_layers(const LqSurfaceMaterial *surface, LqF4 light) {
    LqShadingPoint point = describe_base(surface);
    int layers = LQ_HAS_METAL;
    if (surface->transmission > 0) {
        layers |= LQ_HAS_TRANSMISSION;
        point.transmission = surface->transmission;
        point.transmission_roughness = sqrtf(surface->transmitted.alpha);
        point.transmitted_color = surface->transmitted_color;
    }
    if (surface->iridescence.weight > 0) {
        layers |= LQ_HAS_IRIDESCENCE;
        point.iridescence = surface->iridescence;
    }
    if (surface->specular.long_alpha > 0) {
        layers |= LQ_HAS_ANISOTROPY;
        point.anisotropy = surface->anisotropy;
        point.anisotropy_direction = surface->specular.direction;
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

/* Flattened, so that the formula is compiled apart for the many materials with no optional layer.
 */
__attribute__((flatten)) LqF4 lq_bsdf_reflect_light(const LqBsdf *bsdf, LqF4 light) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    if (surface->transmission + surface->sheen_albedo + surface->clearcoat_weight +
            surface->iridescence.weight + surface->specular.long_alpha ==
        0)
        return lq_reflect_light(describe_base(surface), LQ_HAS_METAL, light);
    return lq_surface_material_refracts(surface) && lq_f4_dot(surface->face, light) < 0
               ? refract_light(bsdf, light)
               : reflect_by_layers(surface, light);
}

/* ---- All other light ---- */

static LqF4 get_multiple_scattering(LqGgxAlbedo albedo, LqF4 f0, float f90) {
    return 1 / lq_single_scattering_share(f0, f90, albedo.head_on, albedo.grazing);
}

static float get_white_albedo(const LqGgx *lobe, LqF4 view) {
    LqGgxAlbedo albedo = lq_ggx_get_albedo(lobe, view);
    return albedo.head_on + albedo.grazing;
}

/* A specular lobe's factors straight on and at a grazing angle, with multiple scattering. */
typedef struct {
    LqF4 head_on, grazing;
} Fresnel;

static Fresnel add_film(Fresnel bare, LqF4 film, float weight, LqGgxAlbedo albedo) {
    film /= lq_film_scattering_share(film, albedo.head_on + albedo.grazing);
    return (Fresnel){lq_f4_mix(bare.head_on, film, weight), lq_f4_mix(bare.grazing, film, weight)};
}

static void weigh_lobes(LqBsdf *bsdf, LqGgxAlbedo albedo) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    gboolean reflects_inside = lq_surface_material_refracts(surface) && surface->boundary.eta < 1;
    float *probabilities = bsdf->probabilities, total = 1e-30F;
    probabilities[LQ_LOBE_DIFFUSE] = lq_f4_sum(bsdf->diffuse + bsdf->sheen * surface->sheen_albedo);
    probabilities[LQ_LOBE_SPECULAR] =
        lq_f4_sum(bsdf->head_on * albedo.head_on + bsdf->grazing * albedo.grazing);
    probabilities[LQ_LOBE_CLEARCOAT] = 3 * surface->clearcoat_weight;
    probabilities[LQ_LOBE_TRANSMISSION] =
        reflects_inside ? 3 * bsdf->unreflected : lq_f4_sum(bsdf->passed);
    for (LqLobe lobe = 0; lobe < LQ_LOBE_COUNT; lobe++)
        total += probabilities[lobe];
    for (LqLobe lobe = 0; lobe < LQ_LOBE_COUNT; lobe++)
        probabilities[lobe] /= total;
}

void lq_bsdf_init(LqBsdf *bsdf, const LqSurfaceMaterial *surface) {
    LqGgxAlbedo albedo = lq_ggx_get_albedo(&surface->specular, surface->view);
    float base = lq_sheen_scaling(surface->sheen_color, surface->sheen_albedo) *
                 (1 - surface->clearcoat_weight);
    LqF4 of_dielectric = get_multiple_scattering(albedo, surface->f0, surface->f90);
    LqF4 of_metal = get_multiple_scattering(albedo, surface->base_color, 1);
    LqF4 reflected = of_dielectric * (surface->f0 * albedo.head_on + surface->f90 * albedo.grazing);
    Fresnel dielectric = {of_dielectric * surface->f0, of_dielectric * surface->f90};
    Fresnel metal = {of_metal * surface->base_color, of_metal};
    const LqIridescence *film = &surface->iridescence;
    if (film->weight > 0) {
        dielectric = add_film(dielectric, film->dielectric, film->weight, albedo);
        metal = add_film(metal, film->metal, film->weight, albedo);
        reflected = dielectric.head_on * albedo.head_on + dielectric.grazing * albedo.grazing;
    }
    float entering =
        base * (1 - surface->metallic) * lq_saturate(1 - lq_f4_max_component(reflected));
    bsdf->surface = surface;
    bsdf->diffuse = surface->base_color * entering * (1 - surface->transmission);
    bsdf->passed = surface->transmitted_color * entering * surface->transmission;
    bsdf->unreflected = entering * surface->transmission;
    bsdf->sheen = surface->sheen_color * (1 - surface->clearcoat_weight);
    bsdf->head_on = base * lq_f4_mix(dielectric.head_on, metal.head_on, surface->metallic);
    bsdf->grazing = base * lq_f4_mix(dielectric.grazing, metal.grazing, surface->metallic);
    bsdf->clearcoat =
        surface->clearcoat_weight > 0
            ? surface->clearcoat_weight / get_white_albedo(&surface->clearcoat, surface->view)
            : 0;
    weigh_lobes(bsdf, albedo);
}

static void add_reflection(const LqBsdf *bsdf, LqF4 light, LqBsdfValue *sum) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    float nl = lq_f4_dot(surface->specular.normal, light);
    if (nl <= 0 && bsdf->clearcoat <= 0)
        return;
    LqF4 halfway = lq_f4_normalize(light + surface->view);
    if (nl > 0) {
        LqGgxValue specular = lq_ggx_evaluate(&surface->specular, surface->view, light, halfway);
        float grazing = lq_schlick_weight(lq_f4_dot(surface->view, halfway));
        sum->value += bsdf->diffuse * (nl / LQ_PI_F) +
                      lq_f4_mix(bsdf->head_on, bsdf->grazing, grazing) * specular.value;
        sum->pdf += bsdf->probabilities[LQ_LOBE_DIFFUSE] * nl / LQ_PI_F +
                    bsdf->probabilities[LQ_LOBE_SPECULAR] * specular.pdf;
        if (surface->sheen_albedo > 0)
            sum->value += bsdf->sheen * evaluate_sheen(surface, nl, halfway);
    }
    if (bsdf->clearcoat > 0) {
        LqGgxValue clearcoat = lq_ggx_evaluate(&surface->clearcoat, surface->view, light, halfway);
        sum->value += bsdf->clearcoat * clearcoat.value;
        sum->pdf += bsdf->probabilities[LQ_LOBE_CLEARCOAT] * clearcoat.pdf;
    }
}

static void add_transmission(const LqBsdf *bsdf, LqF4 light, LqBsdfValue *sum) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    if (bsdf->probabilities[LQ_LOBE_TRANSMISSION] <= 0 || surface->is_clear)
        return;
    LqF4 mirrored = lq_f4_reflect(light, surface->transmitted.normal);
    LqGgxValue transmitted = lq_ggx_evaluate(&surface->transmitted, surface->view, mirrored,
                                             lq_f4_normalize(mirrored + surface->view));
    sum->value +=
        bsdf->passed * (transmitted.value / get_white_albedo(&surface->transmitted, surface->view));
    sum->pdf += bsdf->probabilities[LQ_LOBE_TRANSMISSION] * transmitted.pdf;
}

static void add_boundary(const LqBsdf *bsdf, LqF4 light, LqF4 folded, LqBsdfValue *sum) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    if (surface->is_clear)
        return;
    gboolean is_refracted = lq_f4_dot(surface->face, light) < 0;
    float (*get_pdf)(const LqBoundary *, const LqGgx *, LqF4, LqF4) =
        is_refracted ? lq_boundary_get_refraction_pdf : lq_boundary_get_reflection_pdf;
    float pdf = get_pdf(&surface->boundary, &surface->transmitted, surface->view, light) +
                get_pdf(&surface->boundary, &surface->transmitted, surface->view, folded);
    sum->value += (is_refracted ? bsdf->passed : lq_f4_splat(bsdf->unreflected)) * pdf;
    sum->pdf += bsdf->probabilities[LQ_LOBE_TRANSMISSION] * pdf;
}

/* A normal map tips part of each lobe below the geometric face. That part is folded back, so a
 * bumpy surface neither loses light nor leaks it. */
LqBsdfValue lq_bsdf_evaluate(const LqBsdf *bsdf, LqF4 light) {
    LqF4 folded = lq_f4_reflect(light, bsdf->surface->face);
    LqBsdfValue sum = {0};
    gboolean refracts = lq_surface_material_refracts(bsdf->surface);
    if (refracts)
        add_boundary(bsdf, light, folded, &sum);
    if (lq_f4_dot(bsdf->surface->face, light) >= 0) {
        add_reflection(bsdf, light, &sum);
        add_reflection(bsdf, folded, &sum);
    } else if (!refracts) {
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

/* Folds the light to the side of the face where it belongs. Returns whether it was refracted. */
static gboolean cross_boundary(const LqSurfaceMaterial *surface, LqF4 normal, float choice,
                               LqF4 *light) {
    gboolean is_refracted =
        lq_boundary_scatter(&surface->boundary, normal, surface->view, choice, light);
    if ((lq_f4_dot(surface->face, *light) < 0) != is_refracted)
        *light = lq_f4_reflect(*light, surface->face);
    return is_refracted;
}

LqBsdfSample lq_bsdf_sample_clear(const LqBsdf *bsdf, float choice) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    if (!lq_surface_material_refracts(surface))
        return (LqBsdfSample){LQ_LOBE_TRANSMISSION, -surface->view, bsdf->passed};
    LqF4 light;
    gboolean is_refracted = cross_boundary(surface, surface->transmitted.normal, choice, &light);
    return (LqBsdfSample){LQ_LOBE_TRANSMISSION, light,
                          is_refracted ? bsdf->passed : lq_f4_splat(bsdf->unreflected), INFINITY};
}

static inline LqBsdfSample weigh_sample(const LqBsdf *bsdf, LqLobe lobe, LqF4 light) {
    LqBsdfValue scatter = lq_bsdf_evaluate(bsdf, light);
    return scatter.pdf > 0 ? (LqBsdfSample){lobe, light, scatter.value / scatter.pdf, scatter.pdf}
                           : (LqBsdfSample){lobe};
}

LqBsdfSample lq_bsdf_sample(const LqBsdf *bsdf, LqSample2D sample, float choice) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    LqLobe lobe = choose_lobe(bsdf, &sample.u);
    if (lobe == LQ_LOBE_COUNT)
        return (LqBsdfSample){lobe};
    if (lobe == LQ_LOBE_TRANSMISSION && surface->is_clear) {
        LqBsdfSample clear = lq_bsdf_sample_clear(bsdf, choice);
        clear.weight /= bsdf->probabilities[lobe];
        return clear;
    }
    if (lobe == LQ_LOBE_TRANSMISSION && lq_surface_material_refracts(surface)) {
        LqF4 light;
        cross_boundary(surface, lq_ggx_sample_normal(&surface->transmitted, surface->view, sample),
                       choice, &light);
        return weigh_sample(bsdf, lobe, light);
    }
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
    return weigh_sample(bsdf, lobe, light);
}
