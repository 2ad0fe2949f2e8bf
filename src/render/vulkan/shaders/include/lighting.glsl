// The light that suns and punctual lights send from a surface to the camera.
#include "brdf.glsl"
#include "shading/falloff.h"
#include "shadow-filter.glsl"
#include "punctual-shadows.glsl"
#include "sun-shadows.glsl"

vec3 light_by_sun(LqShadingPoint s, uint sun, Receiver receiver) {
    vec3 radiance = frame.suns[sun].illuminance.rgb * lq_reflect_light(s, LAYERS, frame.suns[sun].toward.xyz);
    return HAS(SHADOWS) ? radiance * get_sun_shadow(LQ_ATLAS_SUNS, sun, receiver) : radiance;
}

vec3 light_by_punctual(LqShadingPoint s, LqPunctualBlock punctual, Receiver receiver) {
    vec3 to_punctual = punctual.position.xyz - receiver.position;
    float squared = max(dot(to_punctual, to_punctual), 1e-12);
    vec3 light = to_punctual * inversesqrt(squared);
    float arriving = lq_punctual_falloff(squared, punctual.position.w, dot(light, punctual.back.xyz),
                                         punctual.cone.x, punctual.cone.y);
    if (arriving <= 0.0)
        return vec3(0.0);
    vec3 radiance = punctual.intensity.rgb * arriving * lq_reflect_light(s, LAYERS, light);
    return HAS(SHADOWS) ? radiance * get_punctual_shadow(punctual, receiver) : radiance;
}

vec3 light_directly(LqShadingPoint s, Receiver receiver) {
    vec3 sum = vec3(0.0);
    for (uint sun = 0; sun < SUNS; sun++)
        sum += light_by_sun(s, sun, receiver);
    if (HAS(PUNCTUALS))
        for (int punctual = 0; punctual < int(frame.raster.w); punctual++)
            sum += light_by_punctual(s, frame.punctuals[punctual], receiver);
    return sum;
}
