#include "punctual-source.h"

#include "shading/falloff.h"

static void add_if_on(GArray *out, LqPunctualSource light) {
    if (lq_f4_max_component(light.output) > 0)
        g_array_append_val(out, light);
}

void lq_punctuals_list(const LqPosedLights *lights, LqVec3 origin, GArray *out) {
    g_array_set_size(out, 0);
    LQ_EACH (sun, lights->suns)
        add_if_on(out, (LqPunctualSource){.is_sun = TRUE,
                                          .back = lq_f4_from_vec3(sun->toward),
                                          .output = lq_f4_from_vec3(sun->illuminance),
                                          .size = (float)tan(sun->light->angle / 2)});
    LQ_EACH (punctual, lights->punctuals) {
        const LqLight *light = punctual->light;
        LqCone cone = lq_light_get_cone(light);
        add_if_on(out, (LqPunctualSource){
                           .position = lq_f4_from_vec3(lq_vec3_sub(punctual->position, origin)),
                           .back = lq_f4_from_vec3(punctual->axes.back),
                           .output = lq_f4_from_vec3(punctual->intensity),
                           .size = (float)light->radius,
                           .inverse_range = light->range > 0 ? (float)(1 / light->range) : 0,
                           .cone_scale = (float)cone.scale,
                           .cone_offset = (float)cone.offset,
                       });
    }
}

LqIncidentLight lq_punctual_get_incident(const LqPunctualSource *light, LqF4 point) {
    if (light->is_sun)
        return (LqIncidentLight){light->back, light->output};
    LqF4 to_punctual = light->position - point;
    float squared = lq_f4_dot(to_punctual, to_punctual) + 1e-12F;
    LqF4 direction = to_punctual / sqrtf(squared);
    float falloff =
        lq_punctual_falloff(squared, light->inverse_range, lq_f4_dot(direction, light->back),
                            light->cone_scale, light->cone_offset);
    return (LqIncidentLight){direction, light->output * falloff};
}

LqRayF lq_punctual_sample_shadow_ray(const LqPunctualSource *light, LqF4 origin,
                                     LqSample2D sample) {
    LqSample2D disc = lq_sample_to_disc(sample);
    LqF4 aside = (LqF4){disc.u, disc.v} * light->size;
    if (light->is_sun)
        return (LqRayF){origin, lq_f4_normalize(light->back + lq_f4_around(light->back, aside)), 0,
                        INFINITY};
    LqF4 step = light->position - origin;
    step += lq_f4_around(lq_f4_normalize(step), aside);
    return (LqRayF){origin, lq_f4_normalize(step), 0,
                    lq_f4_length(step) - (float)LQ_PUNCTUAL_SHADOW_NEAR};
}
