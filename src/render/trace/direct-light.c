/* Next-event estimation: the light that a surface gets straight from its sources. */
#include "integrator.h"
#include "lights/punctual-source.h"
#include "shading/volume.h"
#include "transmittance.h"

/* How many punctual lights get a shadow ray: at the first surface, and after a bounce. */
#define PRIMARY_LIGHTS 4U
#define BOUNCED_LIGHTS 1U
#define BLACK ((LqF4){0})

typedef struct {
    const LqRayF *ray;
    LqShadowKind kind;
    LqTransmittance transmittance;
    /* Hits come in any order. A way into a volume subtracts its absorption times the distance from
     * the optical depth, and a way out adds it. */
    LqF4 depth;
    LqF4 absorption; /* of the volumes that it has not left */
    float farthest;  /* of those hits */
} Shadow;

static void cross_volume(Shadow *shadow, const LqSurfacePoint *point) {
    LqHitGeometry geometry = lq_surface_point_get_geometry(point);
    LqF4 direction = shadow->ray->direction;
    float distance = lq_f4_dot(geometry.position - shadow->ray->origin, direction);
    LqF4 gained =
        lq_medium_get_absorption(point->ray_item->item->material) *
        copysignf(lq_surface_point_get_coverage(point, 0), -lq_f4_dot(geometry.face, direction));
    shadow->depth -= gained * distance;
    shadow->absorption += gained;
    shadow->farthest = MAX(shadow->farthest, distance);
}

static gboolean attenuate(gpointer data, const LqSurfacePoint *point) {
    Shadow *shadow = data;
    LqShadowHit hit =
        lq_transmittance_add(&shadow->transmittance, point, shadow->ray->direction, shadow->kind);
    if (hit == LQ_SHADOW_HIT_COUNTS && lq_material_has_volume(point->ray_item->item->material))
        cross_volume(shadow, point);
    return hit == LQ_SHADOW_HIT_STOPS;
}

/* A ray that never leaves a volume has gone through a hole in its mesh, and is absorbed no further.
 */
static LqF4 absorb(const Shadow *shadow) {
    float end = isinf(shadow->ray->end) ? shadow->farthest : shadow->ray->end;
    LqF4 depth = shadow->depth + lq_f4_max(shadow->absorption, BLACK) * end;
    return lq_volume_transmittance(lq_f4_max(depth, BLACK), 1);
}

/* The part of `light` that gets through. */
static LqF4 cast_shadow_ray(const LqPathState *path, const LqSurfaceMaterial *surface, LqRayF ray,
                            LqF4 light, LqShadowKind kind) {
    if (!(lq_f4_max_component(light) > 0))
        return BLACK;
    const LqMaterial *medium =
        lq_f4_dot(surface->face, ray.direction) < 0 ? path->medium_behind : path->medium;
    Shadow shadow;
    shadow.ray = &ray;
    shadow.kind = kind;
    lq_transmittance_init(&shadow.transmittance);
    shadow.depth = BLACK;
    shadow.absorption = lq_medium_get_absorption(medium);
    shadow.farthest = 0;
    if (lq_ray_scene_is_occluded(path->context->rays, &ray,
                                 &(LqRayFilter){FALSE, attenuate, &shadow}))
        return BLACK;
    light *= lq_transmittance_get(&shadow.transmittance);
    return medium || shadow.farthest > 0 ? light * absorb(&shadow) : light;
}

/* ---- Punctual lights ---- */

/* Through glass, the shadow ray of the surface before has brought this light already. */
static gboolean can_receive(const LqPathState *path, const LqSurfaceMaterial *surface,
                            LqF4 direction) {
    if (lq_f4_dot(surface->face, direction) <= 0)
        return path->is_camera_ray && surface->transmission > 0;
    return lq_f4_dot(surface->specular.normal, direction) > 0 ||
           (surface->clearcoat_weight > 0 && lq_f4_dot(surface->clearcoat.normal, direction) > 0);
}

static float get_light_weight(const LqPathState *path, const LqSurfaceMaterial *surface,
                              LqIncidentLight incident) {
    if (!can_receive(path, surface, incident.direction))
        return 0;
    return lq_f4_sum(incident.illuminance) *
           (0.1F + fabsf(lq_f4_dot(surface->specular.normal, incident.direction)));
}

static LqF4 light_by_punctual(const LqPathState *path, const LqHitGeometry *geometry,
                              const LqBsdf *bsdf, const LqPunctualSource *light,
                              LqIncidentLight incident) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    LqF4 radiance = incident.illuminance * lq_bsdf_reflect_light(bsdf, incident.direction);
    if (!path->context->settings->shadows)
        return radiance;
    LqRayF ray = lq_punctual_sample_shadow_ray(
        light, lq_hit_geometry_offset_origin(geometry, incident.direction),
        lq_path_get_random(path, LQ_PATH_DIMENSION_PUNCTUAL));
    /* A light's size softens the shadows of other things, and makes none on the face itself. */
    if (lq_f4_dot(geometry->face, ray.direction) * lq_f4_dot(geometry->face, incident.direction) <
        0)
        ray.direction = lq_f4_reflect(ray.direction, geometry->face);
    /* A light behind a volume is refracted by the last face before it, where the path finds it. */
    gboolean is_refracted =
        lq_surface_material_refracts(surface) && lq_f4_dot(surface->face, incident.direction) < 0;
    return cast_shadow_ray(path, surface, ray, radiance,
                           is_refracted ? LQ_SHADOW_UNBENT : LQ_SHADOW_PUNCTUAL);
}

/* With more lights than shadow rays, systematic sampling chooses among them, each with a
 * probability in proportion to its unshadowed light. */
static LqF4 sample_punctuals(const LqPathState *path, const LqHitGeometry *geometry,
                             const LqBsdf *bsdf) {
    const LqSurfaceMaterial *surface = bsdf->surface;
    const GArray *punctuals = path->context->punctuals;
    const LqPunctualSource *lights = (const LqPunctualSource *)(const void *)punctuals->data;
    guint tests = path->bounces == 0 ? PRIMARY_LIGHTS : BOUNCED_LIGHTS;
    gboolean takes_all = punctuals->len <= tests;
    float total = 0, offset = takes_all ? 0 : lq_path_get_random(path, LQ_PATH_DIMENSION_CHOICES).u;
    for (guint i = 0; !takes_all && i < punctuals->len; i++)
        total += get_light_weight(path, surface,
                                  lq_punctual_get_incident(&lights[i], geometry->position));
    LqF4 sum = BLACK;
    for (guint i = 0; i < punctuals->len; i++) {
        LqIncidentLight incident = lq_punctual_get_incident(&lights[i], geometry->position);
        float weight = get_light_weight(path, surface, incident);
        if (!(weight > 0))
            continue;
        float probability = takes_all ? 1 : lq_saturate((float)tests * weight / total);
        offset -= probability;
        if (offset >= 0)
            continue;
        offset += 1;
        sum += light_by_punctual(path, geometry, bsdf, &lights[i], incident) / probability;
    }
    return sum;
}

/* ---- The sky and emitters ---- */

static LqF4 weigh_bsdf(const LqBsdf *bsdf, LqF4 direction, float pdf) {
    LqBsdfValue scatter = lq_bsdf_evaluate(bsdf, direction);
    return scatter.value * (lq_power_heuristic(pdf, scatter.pdf) / pdf);
}

static LqF4 sample_sky(const LqPathState *path, const LqHitGeometry *geometry, const LqBsdf *bsdf) {
    const LqEnvironmentLight *sky = path->context->sky;
    LqSkySample pick =
        lq_sky_sampler_sample(sky->picker, lq_path_get_random(path, LQ_PATH_DIMENSION_SKY));
    LqF4 direction = lq_f4_from_vec3(pick.direction);
    /* Behind glass the camera sees the background, which is no light. */
    if (lq_f4_dot(bsdf->surface->face, direction) < 0 &&
        (path->is_camera_ray || bsdf->surface->transmission <= 0))
        return BLACK;
    LqF4 light = lq_environment_light_evaluate(sky, direction).radiance *
                 weigh_bsdf(bsdf, direction, (float)pick.pdf);
    return cast_shadow_ray(
        path, bsdf->surface,
        (LqRayF){lq_hit_geometry_offset_origin(geometry, direction), direction, 0, INFINITY}, light,
        LQ_SHADOW_UNBENT);
}

float lq_hit_geometry_get_pdf(const LqHitGeometry *geometry, LqF4 position, float probability) {
    LqF4 step = geometry->position - position;
    float squared = lq_f4_dot(step, step);
    return probability * squared * sqrtf(squared) /
           (geometry->area * fabsf(lq_f4_dot(geometry->face, step)));
}

static LqF4 sample_emitter(const LqPathState *path, const LqHitGeometry *geometry,
                           const LqBsdf *bsdf) {
    LqSurfacePoint point;
    float probability =
        lq_emitter_tree_sample(path->context->emitters, geometry->position,
                               lq_path_get_random(path, LQ_PATH_DIMENSION_CHOICES).v,
                               lq_path_get_random(path, LQ_PATH_DIMENSION_EMITTER), &point);
    LqHitGeometry source = lq_surface_point_get_geometry(&point);
    LqF4 direction = lq_f4_normalize(source.position - geometry->position);
    float pdf = lq_hit_geometry_get_pdf(&source, geometry->position, probability);
    if (!isnormal(pdf))
        return BLACK;
    LqF4 light = lq_surface_hit_get_emission(&(LqSurfaceHit){&point, source, -direction}) *
                 weigh_bsdf(bsdf, direction, pdf) * lq_surface_point_get_coverage(&point, 0);
    LqF4 origin = lq_hit_geometry_offset_origin(geometry, direction),
         step = lq_hit_geometry_offset_origin(&source, -direction) - origin;
    return cast_shadow_ray(
        path, bsdf->surface,
        (LqRayF){origin, lq_f4_normalize(step), 0, lq_f4_length(step) * 0.99999F}, light,
        LQ_SHADOW_UNBENT);
}

LqF4 lq_direct_light_sample(const LqPathState *path, const LqHitGeometry *geometry,
                            const LqBsdf *bsdf) {
    LqF4 sum = sample_punctuals(path, geometry, bsdf);
    if (path->context->sky->picker)
        sum += sample_sky(path, geometry, bsdf);
    if (lq_emitter_tree_has_emitters(path->context->emitters))
        sum += sample_emitter(path, geometry, bsdf);
    return sum;
}
