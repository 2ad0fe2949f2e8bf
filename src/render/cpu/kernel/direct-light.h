/* The light that suns, point lights and spot lights send from a vector of points to the camera. */
#pragma once

#include "shading/falloff.h"
#include "shadows.h"

/* A sine. It keeps a bend near, and clear of the facet's plane. */
#define LEAST_DESCENT 1e-3F

/* The brightness of the light that faces a vector of points: with shadows, and without. */
typedef struct {
    LqFloats arriving, unblocked;
} Shadowing;

/* One light at a vector of points. */
typedef struct {
    LqReal3 direction, illuminance;
    LqMask active;
    LqReal3 visibility;
    LqMask is_bent; /* its shadow ray */
    LqReal3 skim;   /* the step from the surface to the bend */
} Incident;

/* To one sample's point of the light, which is `offset` across the way there. */
LQ_INLINE Rays aim_at_light(const LqPunctualSource *light, LqReal3 origin, const LqF4 *offset) {
    if (light->is_sun) {
        LqF4 direction = offset ? lq_f4_normalize(light->back + lq_f4_around(light->back, *offset))
                                : light->back;
        return (Rays){origin, lq_real3_from_f4(direction), LQ_FLOATS(INFINITY)};
    }
    LqReal3 step = lq_real3_sub(lq_real3_from_f4(light->position), origin);
    for (guint lane = 0; offset && light->size > 0 && lane < LQ_LANES; lane++) {
        LqF4 own = lq_real3_get_lane(&step, lane);
        lq_real3_set_lane(&step, lane, own + lq_f4_around(lq_f4_normalize(own), *offset));
    }
    LqFloats length = lq_floats_sqrt(lq_real3_dot(step, step));
    return (Rays){origin, lq_real3_scale(step, 1 / length),
                  length - (float)LQ_PUNCTUAL_SHADOW_NEAR};
}

/* A lifted ray would pass over what stands on the facet. So it starts only where it comes down to
 * the facet's plane, and the light skims the rest of the way. Returns the step to that bend. */
LQ_INLINE LqReal3 bend_rays(Rays *rays, const Surface *surface, LqFloats lift) {
    LqFloats descent = lq_real_max(-lq_real3_dot(surface->face, rays->direction), 0.0F);
    LqFloats skipped =
        lq_floats_min(lift / (descent + LEAST_DESCENT), lq_real_max(rays->end, 0.0F));
    LqReal3 step = lq_real3_scale(rays->direction, skipped);
    rays->origin = lq_real3_add(rays->origin, step);
    rays->end -= skipped;
    return lq_real3_add_scaled(step, surface->face, lift);
}

LQ_INLINE void queue_shadow_rays(RayQueue *queue, const LqShadingJob *job, guint number,
                                 Surface *surface, Incident *incident) {
    find_ray_origins(surface);
    const LqF4 *offset = job->light_offsets ? &job->light_offsets[number] : NULL;
    const LqRayItem *ray_item = surface->points->ray_item;
    LqFloats cosine = lq_real3_dot(surface->face, incident->direction);
    LqFloats lift = choose_lift(surface, cosine < 0);
    Rays rays =
        aim_at_light(&job->lights.items[number], choose_origin(surface, cosine < 0, lift), offset);
    /* A light's size softens the shadows of other things, and makes none on the face itself. */
    if (offset)
        rays.direction =
            lq_real3_select(lq_real3_dot(surface->face, rays.direction) * cosine < 0,
                            lq_real3_reflect(rays.direction, surface->face), rays.direction);
    rays.active = incident->active;
    /* Where only its normal map faces the light, a solid surface is in its own shadow. */
    if (ray_item->is_opaque && ray_item->item->casts_shadow)
        rays.active &=
            (cosine > 0) | (lq_real3_dot(surface->smooth_normal, incident->direction) > 0);
    incident->is_bent = rays.active & (lift > 0);
    if (lq_mask_any(incident->is_bent))
        incident->skim = bend_rays(&rays, surface, lift);
    queue_rays(queue, rays, &incident->visibility);
}

/* `vectors` has a bit for each that has shadow rays. */
static void trace_skims(const LqRayScene *scene, const Surface *surfaces, Incident *incidents,
                        guint vectors) {
    LqReal3 passed[BATCH_VECTORS];
    RayQueue queue;
    init_ray_queue(&queue, scene, NULL);
    guint bent = 0;
    LQ_EACH_BIT (i, vectors) {
        Incident *incident = &incidents[i];
        incident->is_bent &= lq_real3_sum(incident->visibility) > 0;
        if (!lq_mask_any(incident->is_bent))
            continue;
        bent |= 1U << i;
        LqFloats length = lq_floats_sqrt(lq_real3_dot(incident->skim, incident->skim));
        queue_rays(&queue,
                   (Rays){surfaces[i].above, lq_real3_scale(incident->skim, 1 / length), length,
                          incident->is_bent},
                   &passed[i]);
    }
    flush_rays(&queue);
    LQ_EACH_BIT (i, bent)
        incidents[i].visibility =
            lq_real3_mul(incidents[i].visibility,
                         lq_real3_select(incidents[i].is_bent, passed[i], LQ_REAL3_WHITE));
}

/* Whether any layer reflects or transmits light from that direction. */
LQ_INLINE LqMask faces_light(const Surface *surface, LqReal3 direction) {
    if (surface->layers & LQ_HAS_TRANSMISSION)
        return surface->active;
    LqMask faces = lq_real3_dot(surface->shading.normal, direction) > 0;
    if (surface->layers & LQ_HAS_CLEARCOAT)
        faces |= lq_real3_dot(surface->shading.clearcoat_normal, direction) > 0;
    return faces & surface->active;
}

LQ_INLINE void find_incident(const LqPunctualSource *light, const Surface *surface,
                             Incident *incident) {
    LqReal3 direction = lq_real3_from_f4(light->back);
    LqFloats falloff = LQ_FLOATS(1.0F);
    if (!light->is_sun) {
        LqReal3 step = lq_real3_sub(lq_real3_from_f4(light->position), surface->position);
        LqFloats squared = lq_real3_dot(step, step) + 1e-12F;
        direction = lq_real3_scale(step, 1 / lq_floats_sqrt(squared));
        falloff = lq_punctual_falloff(squared, LQ_FLOATS(light->inverse_range),
                                      lq_real3_dot(direction, lq_real3_from_f4(light->back)),
                                      LQ_FLOATS(light->cone_scale), LQ_FLOATS(light->cone_offset));
    }
    incident->direction = direction;
    incident->active = faces_light(surface, direction) & (falloff > 0);
    incident->illuminance =
        lq_real3_scale(lq_real3_from_f4(light->output), lq_floats_keep(incident->active, falloff));
    incident->visibility = LQ_REAL3_WHITE;
}

static __attribute__((noinline)) LqReal3 reflect_light_by_layers(const Surface *surface,
                                                                 const Incident *incident) {
    return lq_reflect_light(surface->shading, surface->layers, incident->direction);
}

LQ_INLINE void add_incident(Surface *surface, const Incident *incident, Shadowing *shadowing) {
    LqReal3 illuminance = lq_real3_mul(incident->illuminance, incident->visibility);
    LqFloats arriving = lq_real3_sum(illuminance);
    shadowing->unblocked += lq_real3_sum(incident->illuminance);
    if (!lq_mask_any(arriving > 0))
        return;
    shadowing->arriving += arriving;
    LqReal3 reflected = is_plain(surface->layers)
                            ? lq_reflect_light(surface->shading, LQ_HAS_METAL, incident->direction)
                            : reflect_light_by_layers(surface, incident);
    surface->radiance = lq_real3_add(
        surface->radiance, lq_real3_keep(arriving > 0, lq_real3_mul(illuminance, reflected)));
}

/* Adds light `number` to `count` surfaces, and to as many `shadowings`. */
static void add_light(LqTile *tile, const LqShadingJob *job, guint number, Surface *surfaces,
                      guint count, Shadowing *shadowings) {
    Incident incidents[BATCH_VECTORS];
    guint lit = 0;
    for (guint i = 0; i < count; i++) {
        find_incident(&job->lights.items[number], &surfaces[i], &incidents[i]);
        lit |= (lq_mask_any(incidents[i].active) ? 1U : 0U) << i;
    }
    if (lit && job->settings->shadows) {
        RayQueue queue;
        init_ray_queue(&queue, job->rays, &tile->occluders.items[number]);
        LQ_EACH_BIT (i, lit)
            queue_shadow_rays(&queue, job, number, &surfaces[i], &incidents[i]);
        flush_rays(&queue);
        trace_skims(job->rays, surfaces, incidents, lit);
    }
    LQ_EACH_BIT (i, lit)
        add_incident(&surfaces[i], &incidents[i], &shadowings[i]);
}
