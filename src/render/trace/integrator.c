#include "integrator.h"

#include "direct-light.h"

/* Panes of clear glass count as no bounce, so they need a limit of their own. */
#define MAX_SURFACES 256
/* Of a pixel. Samples that spread over it do most of the filtering, so mipmaps do less of it. */
#define SAMPLE_WIDTH 0.35F
/* After a bounce of density p, a path widens by this over sqrt(p) for each metre, and finds no lobe
 * with an alpha below this other over sqrt(p). The second spreads a caustic's few bright samples.
 */
#define SPREADING 0.1F
#define BLURRING 0.08F
/* A path that has kept less than this share of what its first bounce carried may be ended. */
#define FAINT 0.6F

typedef struct {
    LqPathState trail;
    LqRayF beam;
    LqF4 weight;
    float full_weight;   /* after its first bounce */
    LqF4 bounced_at;     /* of the last bounce, */
    float density;       /* which had this density, or 0 before the first */
    float width, spread; /* at the beam's origin, and for each metre */
    float least_alpha;
    LqF4 lit, flat;
    float alpha;
} Walk;

/* Each triangle has random numbers of its own, so the order in which they are asked is no matter.
 */
static gboolean is_there(gpointer data, const LqSurfacePoint *spot) {
    LqPathState trail = *(const LqPathState *)data;
    float coverage = lq_surface_point_get_coverage(spot, 0);
    if (coverage <= 0 || coverage >= 1)
        return coverage >= 1;
    guint32 piece = (guint32)(spot->piece - lq_scenery_get_pieces(trail.set->scenery).items);
    trail.key = lq_hash_combine(lq_hash_combine(trail.key, piece), spot->element);
    return lq_path_get_random(&trail, LQ_PATH_DIMENSION_COVERAGE).u < coverage;
}

/* Of the light that aiming finds with that density, the share that is left to a bounce. */
static float get_share(const Walk *walk, float aimed_density) {
    return walk->density > 0 ? lq_power_heuristic(walk->density, aimed_density) : 1;
}

static void escape(Walk *walk) {
    const LqPathContext *set = walk->trail.set;
    const LqEnvironment *environment = set->dome->environment;
    if (!walk->trail.is_sight) {
        LqEnvironmentValue sky = lq_environment_light_evaluate(set->dome, walk->beam.direction);
        walk->lit += walk->weight * sky.radiance * get_share(walk, sky.density);
    } else if (set->settings->transparent) {
        walk->alpha -= lq_f4_sum(walk->weight) / 3;
    } else if (environment->panorama && environment->show_panorama) {
        walk->lit +=
            walk->weight * lq_environment_light_get_background(set->dome, walk->beam.direction);
    } else {
        walk->flat += walk->weight * lq_f4_saturate(lq_f4_from_vec3(environment->background));
    }
}

static void add_glow(Walk *walk, const LqSurfaceHit *hit) {
    LqF4 glow = walk->weight * lq_surface_hit_get_emission(hit);
    if (lq_f4_max_component(glow) <= 0)
        return;
    if (walk->trail.is_sight && !lq_scene_item_is_lit(hit->spot->piece->item)) {
        walk->flat += glow;
        return;
    }
    float chance = walk->density > 0 ? lq_emitter_tree_get_probability(walk->trail.set->emitters,
                                                                       walk->bounced_at, hit->spot)
                                     : 0;
    float density = chance > 0 ? lq_hit_geometry_get_pdf(&hit->site, walk->bounced_at, chance) : 0;
    walk->lit += glow * get_share(walk, density);
}

/* Russian roulette. Weights count from the first bounce, so a dark surface is no noisier than a
 * bright one. */
static gboolean survives(Walk *walk) {
    float weight = lq_f4_max_component(walk->weight);
    if (walk->trail.bounces == 0)
        walk->full_weight = weight;
    float chance = weight / (FAINT * walk->full_weight);
    if (chance >= 1)
        return TRUE;
    walk->weight /= chance;
    return lq_path_get_random(&walk->trail, LQ_PATH_DIMENSION_SURVIVAL).u < chance;
}

static gboolean turn(Walk *walk, const LqSurfaceHit *hit, const LqBsdfSample *bounce) {
    if (!survives(walk))
        return FALSE;
    float breadth = 1 / sqrtf(MAX(bounce->density, 0.25F));
    walk->trail.bounces++;
    walk->trail.is_sight = walk->trail.is_sight && bounce->lobe == LQ_LOBE_TRANSMISSION;
    walk->beam = (LqRayF){lq_hit_geometry_offset_origin(&hit->site, bounce->light), bounce->light,
                          0, INFINITY};
    walk->bounced_at = hit->site.position;
    walk->density = bounce->density;
    walk->width = hit->width;
    walk->spread += SPREADING * breadth;
    walk->least_alpha = MAX(walk->least_alpha, BLURRING * breadth);
    return TRUE;
}

/* Gathers the light of the surface, and leaves it. FALSE where the path ends. */
static gboolean scatter(Walk *walk, const LqSurfaceHit *hit, float distance) {
    LqSurfaceMaterial surface;
    LqBsdf bsdf;
    gboolean is_spent = walk->trail.bounces > walk->trail.set->settings->bounces;
    if (is_spent && !lq_scene_item_transmits(hit->spot->piece->item))
        return FALSE;
    lq_surface_material_read(&surface, hit, walk->least_alpha);
    lq_bsdf_init(&bsdf, &surface);
    LqBsdfSample bounce = {.weight = surface.is_clear ? bsdf.passed : (LqF4){0}};
    if (!is_spent) {
        walk->lit += walk->weight * lq_direct_light_sample(&walk->trail, &hit->site, &bsdf);
        bounce = lq_bsdf_sample(&bsdf, lq_path_get_random(&walk->trail, LQ_PATH_DIMENSION_BOUNCE));
    }
    walk->weight *= bounce.weight;
    if (!(lq_f4_max_component(walk->weight) > 0))
        return FALSE;
    if (bounce.density > 0)
        return turn(walk, hit, &bounce);
    /* Straight on: the same beam, so what it finds is weighed against the same aimed rays. */
    walk->beam.start = distance * (1 + 0x1p-21F);
    return TRUE;
}

static gboolean step(Walk *walk) {
    LqRayQuery probe = {walk->beam, walk->trail.is_sight, is_there, &walk->trail};
    LqSurfacePoint spot;
    float distance = 0;
    if (!lq_scenery_cast(walk->trail.set->scenery, &probe, &spot, &distance)) {
        escape(walk);
        return FALSE;
    }
    LqSurfaceHit hit = {&spot, lq_surface_point_get_geometry(&spot), -walk->beam.direction,
                        walk->width + walk->spread * distance};
    add_glow(walk, &hit);
    return lq_scene_item_is_lit(spot.piece->item) && scatter(walk, &hit, distance);
}

static Walk start(const LqPathContext *set, guint x, guint y, guint32 key, guint32 index) {
    const LqCameraRays *eye = &set->eye;
    gboolean spreads = set->settings->antialias;
    LqSample2D within = spreads ? lq_sample_get(key, index, LQ_DIMENSION_PIXEL) : LQ_PIXEL_CENTER;
    LqSample2D lens = eye->aperture > 0
                          ? lq_sample_to_disc(lq_sample_get(key, index, LQ_DIMENSION_LENS))
                          : (LqSample2D){0};
    float share = spreads ? SAMPLE_WIDTH : 1;
    float width = (float)lq_camera_get_pixel_size(&eye->camera, 0) * share;
    return (Walk){
        .trail = {set, key, index, .is_sight = TRUE},
        .beam = lq_camera_rays_generate(eye, x + (double)within.u, y + (double)within.v, lens),
        .weight = {1, 1, 1},
        .width = width,
        .spread = (float)lq_camera_get_pixel_size(&eye->camera, 1) * share - width,
        .alpha = 1,
    };
}

void lq_path_trace_sample(const LqPathContext *set, guint x, guint y, guint32 key, guint32 index,
                          LqFilmPixel *sum) {
    Walk walk = start(set, x, y, key, index);
    while (walk.trail.surfaces < MAX_SURFACES && step(&walk))
        walk.trail.surfaces++;
    /* One value that is not finite would spoil its pixel for good. */
    LqF4 lit = lq_f4_min(lq_f4_max(walk.lit, (LqF4){0}), lq_f4_splat(1e30F));
    for (int i = 0; i < 3; i++) {
        sum->lit[i] += lit[i];
        sum->flat[i] += walk.flat[i];
    }
    sum->alpha += walk.alpha;
}
