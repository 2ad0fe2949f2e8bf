#include "direct-light.h"

#include "punctual-light.h"

/* How many punctual lights a surface tests: one that is seen, and one that is met by a bounce. */
#define SEEN_LIGHTS 4U
#define BOUNCED_LIGHTS 1U
#define BLACK ((LqF4){0})

typedef struct {
    LqF4 view;
    /* No bounce can find a punctual light, so rough glass must pass it as clear glass does. */
    gboolean is_punctual;
    LqF4 left;
} Shadow;

static LqF4 get_passed(const Shadow *shadow, const LqSurfacePoint *spot) {
    LqSurfaceMaterial surface;
    LqBsdf bsdf;
    if (!lq_scene_item_transmits(spot->piece->item))
        return BLACK;
    lq_surface_material_read(
        &surface, &(LqSurfaceHit){spot, lq_surface_point_get_geometry(spot), shadow->view}, 0);
    lq_bsdf_init(&bsdf, &surface);
    return surface.is_clear || shadow->is_punctual ? bsdf.passed : BLACK;
}

static gboolean dim(gpointer data, const LqSurfacePoint *spot) {
    Shadow *shadow = data;
    float coverage = lq_surface_point_get_coverage(spot, 0);
    if (coverage > 0)
        shadow->left *= lq_f4_mix(lq_f4_splat(1), get_passed(shadow, spot), coverage);
    return lq_f4_max_component(shadow->left) <= 0;
}

/* What is left of `light` after the beam. */
static LqF4 send(const LqPathState *trail, LqRayF beam, LqF4 light, gboolean is_punctual) {
    Shadow shadow = {-beam.direction, is_punctual, light};
    LqRayQuery probe = {beam, FALSE, dim, &shadow};
    return lq_f4_max_component(light) > 0 && !lq_scenery_blocks(trail->set->scenery, &probe)
               ? shadow.left
               : BLACK;
}

/* ---- Suns and lamps ---- */

/* Through glass, the shadow ray of the surface before has brought this light already. */
static gboolean can_receive(const LqPathState *trail, const LqSurfaceMaterial *surface,
                            LqF4 direction) {
    return lq_f4_dot(surface->face, direction) > 0 ? lq_f4_dot(surface->gloss.normal, direction) > 0
                                                   : trail->is_sight && surface->transmission > 0;
}

static float weigh_arrival(const LqPathState *trail, const LqSurfaceMaterial *surface,
                           LqIncidentLight arrival) {
    if (!can_receive(trail, surface, arrival.direction))
        return 0;
    return lq_f4_sum(arrival.illuminance) *
           (0.1F + fabsf(lq_f4_dot(surface->gloss.normal, arrival.direction)));
}

static LqF4 light_by_punctual(const LqPathState *trail, const LqHitGeometry *site,
                              const LqSurfaceMaterial *surface, const LqPunctualSource *light,
                              LqIncidentLight arrival) {
    LqF4 radiance = arrival.illuminance * lq_surface_reflect_light(surface, arrival.direction);
    if (!trail->set->settings->shadows)
        return radiance;
    LqRayF beam =
        lq_punctual_sample_shadow_ray(light, lq_hit_geometry_offset_origin(site, arrival.direction),
                                      lq_path_get_random(trail, LQ_PATH_DIMENSION_PUNCTUAL));
    /* A light's size softens the shadows of other things, and makes none on the face itself. */
    if (lq_f4_dot(site->face, beam.direction) * lq_f4_dot(site->face, arrival.direction) < 0)
        beam.direction = lq_f4_reflect(beam.direction, site->face);
    return send(trail, beam, radiance, TRUE);
}

/* With more lights than it may test, each has a chance by its unshadowed light. The chances lie end
 * to end, and those under the teeth of an evenly spaced comb are taken. */
static LqF4 gather_punctuals(const LqPathState *trail, const LqHitGeometry *site,
                             const LqSurfaceMaterial *surface) {
    const GArray *punctuals = trail->set->punctuals;
    const LqPunctualSource *lights = (const LqPunctualSource *)(const void *)punctuals->data;
    guint tests = trail->bounces == 0 ? SEEN_LIGHTS : BOUNCED_LIGHTS;
    gboolean takes_all = punctuals->len <= tests;
    float total = 0, tooth = takes_all ? 0 : lq_path_get_random(trail, LQ_PATH_DIMENSION_CHOICES).u;
    for (guint i = 0; !takes_all && i < punctuals->len; i++)
        total +=
            weigh_arrival(trail, surface, lq_punctual_get_incident(&lights[i], site->position));
    LqF4 sum = BLACK;
    for (guint i = 0; i < punctuals->len; i++) {
        LqIncidentLight arrival = lq_punctual_get_incident(&lights[i], site->position);
        float weight = weigh_arrival(trail, surface, arrival);
        if (!(weight > 0))
            continue;
        float chance = takes_all ? 1 : lq_saturate((float)tests * weight / total);
        tooth -= chance;
        if (tooth >= 0)
            continue;
        tooth += 1;
        sum += light_by_punctual(trail, site, surface, &lights[i], arrival) / chance;
    }
    return sum;
}

/* ---- The sky and emitters ---- */

static LqF4 weigh_scatter(const LqBsdf *bsdf, LqF4 direction, float density) {
    LqBsdfValue scatter = lq_bsdf_evaluate(bsdf, direction);
    return scatter.value * (lq_power_heuristic(density, scatter.density) / density);
}

static LqF4 gather_sky(const LqPathState *trail, const LqHitGeometry *site, const LqBsdf *bsdf) {
    const LqEnvironmentLight *dome = trail->set->dome;
    LqSkySample pick =
        lq_sky_sampler_sample(dome->picker, lq_path_get_random(trail, LQ_PATH_DIMENSION_SKY));
    LqF4 direction = lq_f4_from_vec3(pick.direction);
    /* Behind glass the camera sees the background, which is no light. */
    if (lq_f4_dot(bsdf->surface->face, direction) < 0 &&
        (trail->is_sight || bsdf->surface->transmission <= 0))
        return BLACK;
    LqF4 light = lq_environment_light_evaluate(dome, direction).radiance *
                 weigh_scatter(bsdf, direction, (float)pick.density);
    return send(trail,
                (LqRayF){lq_hit_geometry_offset_origin(site, direction), direction, 0, INFINITY},
                light, FALSE);
}

float lq_hit_geometry_get_pdf(const LqHitGeometry *site, LqF4 point, float chance) {
    LqF4 step = site->position - point;
    float squared = lq_f4_dot(step, step);
    return chance * squared * sqrtf(squared) / (site->area * fabsf(lq_f4_dot(site->face, step)));
}

static LqF4 gather_emitter(const LqPathState *trail, const LqHitGeometry *site,
                           const LqBsdf *bsdf) {
    LqSurfacePoint spot;
    float chance =
        lq_emitter_tree_sample(trail->set->emitters, site->position,
                               lq_path_get_random(trail, LQ_PATH_DIMENSION_CHOICES).v,
                               lq_path_get_random(trail, LQ_PATH_DIMENSION_EMITTER), &spot);
    LqHitGeometry source = lq_surface_point_get_geometry(&spot);
    LqF4 direction = lq_f4_normalize(source.position - site->position);
    float density = lq_hit_geometry_get_pdf(&source, site->position, chance);
    if (!isnormal(density))
        return BLACK;
    LqF4 light = lq_surface_hit_get_emission(&(LqSurfaceHit){&spot, source, -direction}) *
                 weigh_scatter(bsdf, direction, density) * lq_surface_point_get_coverage(&spot, 0);
    LqF4 origin = lq_hit_geometry_offset_origin(site, direction),
         step = lq_hit_geometry_offset_origin(&source, -direction) - origin;
    return send(trail, (LqRayF){origin, lq_f4_normalize(step), 0, lq_f4_length(step) * 0.99999F},
                light, FALSE);
}

LqF4 lq_direct_light_sample(const LqPathState *trail, const LqHitGeometry *site,
                            const LqBsdf *bsdf) {
    LqF4 sum = gather_punctuals(trail, site, bsdf->surface);
    if (trail->set->dome->picker)
        sum += gather_sky(trail, site, bsdf);
    if (lq_emitter_tree_exist(trail->set->emitters))
        sum += gather_emitter(trail, site, bsdf);
    return sum;
}
