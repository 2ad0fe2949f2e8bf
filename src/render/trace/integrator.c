#include "integrator.h"

#include "shading/volume.h"

/* Panes of clear glass count as no bounce, so they need a limit of their own. */
#define MAX_SURFACES 256
/* Of a pixel. Samples that spread over it do most of the filtering, so mipmaps do less of it. */
#define SAMPLE_WIDTH 0.35F
/* After a bounce with pdf p, the ray cone widens by this over sqrt(p) for each metre. */
#define CONE_SPREAD 0.1F
/* And later lobes have an alpha of at least this over sqrt(p), which spreads a caustic's few bright
 * samples. */
#define REGULARIZATION 0.08F
/* A path that has kept less than this share of what its first bounce carried may be ended. */
#define ROULETTE_THRESHOLD 0.6F
/* A bounce with a higher pdf, which only a glossy lobe gives, is a reflection of what it hits. */
#define GLOSSY_PDF 4

typedef struct {
    LqPathState state;
    LqRayF ray;
    LqF4 throughput;
    float first_throughput; /* after its first bounce */
    LqF4 bounced_at;        /* the position of the last bounce */
    float pdf;              /* of the last bounce; 0 before the first */
    float width, spread;    /* of the ray cone: at its origin, and for each metre */
    float least_alpha;
    LqF4 lit, flat;
    float alpha;
    float wavelength; /* in nanometres, once dispersion has split the light; else 0 */
    gboolean has_met_volume;
    LqMediumStack *media;
} Path;

/* What changes if a path goes through a face of a volume. */
typedef struct {
    float eta;
    LqMediumStack media;
    LqWavelengthSample light;
} Crossing;

/* Each triangle has random numbers of its own, so the order of the hits does not matter. A path
 * meets all the faces of a volume, or none. */
static gboolean is_solid(gpointer data, const LqSurfacePoint *point) {
    LqPathState state = *(const LqPathState *)data;
    float coverage = lq_surface_point_get_coverage(point, 0);
    if (coverage <= 0 || coverage >= 1)
        return coverage >= 1;
    state.key = lq_hash_combine(state.key, point->ray_item->number);
    if (lq_material_has_volume(point->ray_item->item->material))
        state.surfaces = 0;
    else
        state.key = lq_hash_combine(state.key, point->element);
    return lq_path_get_random(&state, LQ_PATH_DIMENSION_COVERAGE).u < coverage;
}

/* The weight of light that a bounce found, and that light sampling finds with `light_pdf`. */
static float get_mis_weight(const Path *path, float light_pdf) {
    return path->pdf > 0 ? lq_power_heuristic(path->pdf, light_pdf) : 1;
}

static void add_background(Path *path) {
    const LqPathContext *context = path->state.context;
    const LqEnvironment *environment = context->sky->environment;
    if (!path->state.is_camera_ray) {
        LqEnvironmentValue light = lq_environment_light_evaluate(context->sky, path->ray.direction);
        path->lit += path->throughput * light.radiance * get_mis_weight(path, light.pdf);
    } else if (context->settings->transparent) {
        path->alpha -= lq_f4_sum(path->throughput) / 3;
    } else if (environment->panorama && environment->show_panorama) {
        path->lit += path->throughput *
                     lq_environment_light_get_background(context->sky, path->ray.direction);
    } else {
        path->flat += path->throughput * lq_f4_saturate(lq_f4_from_vec3(environment->background));
    }
}

static void add_emission(Path *path, const LqSurfaceHit *hit) {
    LqF4 emission = path->throughput * lq_surface_hit_get_emission(hit);
    if (lq_f4_max_component(emission) <= 0)
        return;
    if (path->state.is_camera_ray && !lq_scene_item_is_lit(hit->point->ray_item->item)) {
        path->flat += emission;
        return;
    }
    float probability = path->pdf > 0
                            ? lq_emitter_tree_get_probability(path->state.context->emitters,
                                                              path->bounced_at, hit->point)
                            : 0;
    float pdf = probability > 0
                    ? lq_hit_geometry_get_pdf(&hit->geometry, path->bounced_at, probability)
                    : 0;
    path->lit += emission * get_mis_weight(path, pdf);
}

/* Russian roulette. Throughput counts from the first bounce, so a dark surface is no noisier than a
 * bright one. */
static gboolean survives(Path *path) {
    float throughput = lq_f4_max_component(path->throughput);
    if (path->state.bounces == 0)
        path->first_throughput = throughput;
    float probability = throughput / (ROULETTE_THRESHOLD * path->first_throughput);
    if (probability >= 1)
        return TRUE;
    path->throughput /= probability;
    return lq_path_get_random(&path->state, LQ_PATH_DIMENSION_SURVIVAL).u < probability;
}

static void turn(Path *path, const LqSurfaceHit *hit, const LqBsdfSample *bounce) {
    path->ray = (LqRayF){lq_hit_geometry_offset_origin(&hit->geometry, bounce->light),
                         bounce->light, 0, INFINITY};
    path->bounced_at = hit->geometry.position;
    path->pdf = bounce->pdf;
    path->width = hit->width;
}

/* Clear glass turns a ray without counting as a bounce. */
static gboolean take_bounce(Path *path, const LqSurfaceHit *hit, const LqBsdfSample *bounce) {
    turn(path, hit, bounce);
    if (isinf(bounce->pdf))
        return TRUE;
    if (!survives(path))
        return FALSE;
    float breadth = 1 / sqrtf(MAX(bounce->pdf, 0.25F));
    path->state.bounces++;
    path->state.is_camera_ray = path->state.is_camera_ray && bounce->lobe == LQ_LOBE_TRANSMISSION;
    path->spread += CONE_SPREAD * breadth;
    path->least_alpha = MAX(path->least_alpha, REGULARIZATION * breadth);
    return TRUE;
}

/* The ray stays the same, so what it finds is weighed against the same light samples. */
static gboolean go_straight_on(Path *path, float distance) {
    path->ray.start = distance * (1 + 0x1p-21F);
    return TRUE;
}

static gboolean is_way_out(const LqSurfaceHit *hit) {
    return lq_material_has_volume(hit->point->ray_item->item->material) &&
           lq_f4_dot(hit->geometry.face, hit->view) < 0;
}

static gboolean disperses(const LqMaterial *medium) {
    return medium && medium->dispersion > 0;
}

G_GNUC_NO_INLINE static void plan_crossing(Path *path, const LqSurfaceHit *hit,
                                           Crossing *crossing) {
    const LqMaterial *material = hit->point->ray_item->item->material;
    crossing->media = *path->media;
    (is_way_out(hit) ? lq_medium_stack_leave : lq_medium_stack_enter)(&crossing->media, material);
    const LqMaterial *before = path->state.medium,
                     *behind = lq_medium_stack_get_current(&crossing->media);
    crossing->light =
        path->wavelength == 0 && (disperses(before) || disperses(behind))
            ? lq_wavelength_sample(lq_path_get_random(&path->state, LQ_PATH_DIMENSION_COVERAGE).v)
            : (LqWavelengthSample){path->wavelength, lq_f4_splat(1)};
    crossing->eta = lq_medium_get_ior(behind, crossing->light.wavelength) /
                    lq_medium_get_ior(before, crossing->light.wavelength);
    path->state.medium_behind = behind;
}

static void cross(Path *path, const Crossing *crossing) {
    *path->media = crossing->media;
    path->wavelength = crossing->light.wavelength;
    path->throughput *= crossing->light.weight;
}

/* Gathers the light of the surface, and leaves it. FALSE where the path ends. */
static gboolean scatter(Path *path, const LqSurfaceHit *hit, float distance) {
    LqSurfaceMaterial surface;
    LqBsdf bsdf;
    gboolean is_spent = path->state.bounces > path->state.context->settings->bounces;
    if (is_spent && !lq_scene_item_transmits(hit->point->ray_item->item))
        return FALSE;
    Crossing crossing;
    float eta = 0, choice = 0;
    gboolean has_volume = lq_material_has_volume(hit->point->ray_item->item->material);
    if (has_volume) {
        plan_crossing(path, hit, &crossing);
        eta = crossing.eta;
        choice = lq_path_get_random(&path->state, LQ_PATH_DIMENSION_SURVIVAL).v;
    }
    /* A spent path goes on only through clear glass, so nothing may roughen that. */
    lq_surface_material_read(&surface, hit, is_spent && has_volume ? 0 : path->least_alpha, eta);
    lq_bsdf_init(&bsdf, &surface);
    LqBsdfSample bounce = {0};
    if (!is_spent) {
        path->lit += path->throughput * lq_direct_light_sample(&path->state, &hit->geometry, &bsdf);
        bounce = lq_bsdf_sample(&bsdf, lq_path_get_random(&path->state, LQ_PATH_DIMENSION_BOUNCE),
                                choice);
    } else if (surface.is_clear) {
        bounce = lq_bsdf_sample_clear(&bsdf, choice);
    }
    if (has_volume && lq_f4_dot(surface.face, bounce.light) < 0)
        cross(path, &crossing);
    path->throughput *= bounce.weight;
    if (!(lq_f4_max_component(path->throughput) > 0))
        return FALSE;
    if (bounce.pdf > 0)
        return take_bounce(path, hit, &bounce);
    return go_straight_on(path, distance);
}

/* A diffuse bounce gathers light as a shadow ray does, so it passes what casts no shadow. A mirror
 * still shows such an object, but no outline: it would see its own, all round it. */
static gboolean passes_through(const Path *path, const LqSceneItem *item) {
    return !item->casts_shadow && !path->state.is_camera_ray &&
           path->state.medium != item->material &&
           (path->pdf < GLOSSY_PDF || item->primitive->is_outline);
}

/* A path that finds a way out of a volume before any way in has started inside it. */
G_GNUC_NO_INLINE static void absorb(Path *path, const LqSurfaceHit *hit, float distance) {
    const LqSceneItem *item = hit->point->ray_item->item;
    if (path->media->count == 0 && is_way_out(hit) &&
        (item->casts_shadow || path->state.is_camera_ray))
        lq_medium_stack_enter(path->media, item->material);
    const LqMaterial *medium = lq_medium_stack_get_current(path->media);
    path->state.medium = path->state.medium_behind = medium;
    if (medium)
        path->throughput *=
            lq_volume_transmittance(lq_medium_get_absorption(medium), distance - path->ray.start);
}

static gboolean trace_segment(Path *path) {
    LqRayFilter filter = {path->state.is_camera_ray, is_solid, &path->state, .refracts = TRUE};
    LqSurfacePoint point;
    float distance = 0;
    if (!lq_ray_scene_intersect(path->state.context->rays, &path->ray, &filter, &point,
                                &distance)) {
        add_background(path);
        return FALSE;
    }
    LqSurfaceHit hit = {&point, lq_surface_point_get_geometry(&point), -path->ray.direction,
                        path->width + path->spread * distance};
    path->has_met_volume |= lq_material_has_volume(point.ray_item->item->material);
    if (path->has_met_volume)
        absorb(path, &hit, distance);
    add_emission(path, &hit);
    if (passes_through(path, point.ray_item->item))
        return go_straight_on(path, distance);
    return lq_scene_item_is_lit(point.ray_item->item) && scatter(path, &hit, distance);
}

static Path start_path(const LqPathContext *context, guint x, guint y, guint32 key, guint32 index) {
    const LqCameraRays *source = &context->source;
    gboolean antialias = context->settings->antialias;
    LqSample2D within = antialias ? lq_sample_get(key, index, LQ_DIMENSION_PIXEL)
                                  : (LqSample2D){LQ_PIXEL_CENTER_X, LQ_PIXEL_CENTER_Y};
    LqSample2D lens = source->aperture > 0
                          ? lq_sample_to_disc(lq_sample_get(key, index, LQ_DIMENSION_LENS))
                          : (LqSample2D){0};
    float share = antialias ? SAMPLE_WIDTH : 1;
    float width = (float)lq_camera_get_pixel_size(&source->camera, 0) * share;
    return (Path){
        .state = {context, key, index, .is_camera_ray = TRUE},
        .ray = lq_camera_rays_generate(source, x + (double)within.u, y + (double)within.v, lens.u,
                                       lens.v),
        .throughput = {1, 1, 1},
        .width = width,
        .spread = (float)lq_camera_get_pixel_size(&source->camera, 1) * share - width,
        .alpha = 1,
    };
}

void lq_path_trace_sample(const LqPathContext *context, guint x, guint y, guint32 key,
                          guint32 index, LqFilmPixel *sum) {
    Path path = start_path(context, x, y, key, index);
    LqMediumStack media;
    media.count = 0;
    path.media = &media;
    while (path.state.surfaces < MAX_SURFACES && trace_segment(&path))
        path.state.surfaces++;
    /* One value that is not finite would spoil its pixel for good. */
    LqF4 lit = lq_f4_min(lq_f4_max(path.lit, (LqF4){0}), lq_f4_splat(1e30F));
    for (int i = 0; i < 3; i++) {
        sum->lit[i] += lit[i];
        sum->flat[i] += path.flat[i];
    }
    sum->alpha += path.alpha;
}
