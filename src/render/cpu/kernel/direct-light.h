/* The light that suns, point lights and spot lights send from a vector of points to the camera. */
#pragma once

#include "shading/falloff.h"
#include "shadows.h"

typedef struct {
    LqReal3 radiance;
    /* The brightness of the light that faces the points: with shadows, and without. */
    LqFloats arriving, unblocked;
} DirectLight;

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

LQ_INLINE LqReal3 find_visibility(LqTile *tile, const LqShadingJob *job, const Surface *surface,
                                  const RayOrigins *origins, guint number, LqReal3 direction,
                                  LqMask active) {
    const LqF4 *offset = job->light_offsets ? &job->light_offsets[number] : NULL;
    Rays rays = aim_at_light(&job->lights.items[number], choose_origin(origins, surface, direction),
                             offset);
    if (offset) {
        /* A light's size softens the shadows of other things, and makes none on the face itself. */
        LqMask crosses =
            lq_real3_dot(origins->face, rays.direction) * lq_real3_dot(origins->face, direction) <
            0;
        rays.direction = lq_real3_select(crosses, lq_real3_reflect(rays.direction, origins->face),
                                         rays.direction);
    }
    rays.active = active;
    return trace_shadows(job->rays, rays, &tile->occluders.items[number]);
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

LQ_INLINE void add_light(DirectLight *sum, LqTile *tile, const LqShadingJob *job,
                         const Surface *surface, const RayOrigins *origins, guint number) {
    const LqPunctualSource *light = &job->lights.items[number];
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
    LqMask active = faces_light(surface, direction) & (falloff > 0);
    if (!lq_mask_any(active))
        return;
    LqReal3 illuminance =
        lq_real3_keep(active, lq_real3_scale(lq_real3_from_f4(light->output), falloff));
    sum->unblocked += lq_real3_sum(illuminance);
    if (job->settings->shadows)
        illuminance = lq_real3_mul(
            illuminance, find_visibility(tile, job, surface, origins, number, direction, active));
    LqFloats arriving = lq_real3_sum(illuminance);
    if (!lq_mask_any(arriving > 0))
        return;
    sum->arriving += arriving;
    LqReal3 reflected = lq_reflect_light(surface->shading, surface->layers, direction);
    sum->radiance = lq_real3_add(sum->radiance,
                                 lq_real3_keep(arriving > 0, lq_real3_mul(illuminance, reflected)));
}

/* `origins` are read only with shadows on. */
LQ_INLINE DirectLight light_directly(LqTile *tile, const LqShadingJob *job, const Surface *surface,
                                     const RayOrigins *origins) {
    DirectLight sum = {0};
    for (guint i = 0; i < job->lights.count; i++)
        add_light(&sum, tile, job, surface, origins, i);
    return sum;
}
