// The light that suns and punctual lights send from a surface to the camera.
#include "brdf.glsl"
#include "shading/falloff.h"
#include "shadow-filter.glsl"
#include "punctual-shadows.glsl"
#include "sun-shadows.glsl"

vec3 light_by_sun(Surface s, uint sun, mat3 axes, vec3 face) {
    vec3 light = HAS(SAMPLED) ? frame.suns[sun].toward.xyz : axes[2];
    vec3 radiance = frame.suns[sun].illuminance.rgb * reflect_light(s, light);
    return HAS(SHADOWS) ? radiance * get_sun_shadow(sun_maps, sun, axes, s.position, face) : radiance;
}

mat3 get_axes(uint sun) {
    return mat3(frame.suns[sun].axes[0].xyz, frame.suns[sun].axes[1].xyz, frame.suns[sun].axes[2].xyz);
}

vec3 light_by_punctual(Surface s, LqPunctualBlock punctual, vec3 face) {
    vec3 to_punctual = punctual.position.xyz - s.position;
    float squared = max(dot(to_punctual, to_punctual), 1e-12);
    vec3 light = to_punctual * inversesqrt(squared);
    float arriving = lq_punctual_falloff(squared, punctual.position.w, dot(light, punctual.back.xyz),
                                         punctual.cone.x, punctual.cone.y);
    if (arriving <= 0.0)
        return vec3(0.0);
    if (HAS(SHADOWS))
        arriving *= get_punctual_shadow(punctual, s.position, face);
    return punctual.intensity.rgb * arriving * reflect_light(s, light);
}

vec3 light_directly(Surface s, vec3 face) {
    vec3 sum = vec3(0.0);
    if (SUNS > 0)
        sum = light_by_sun(s, 0, mat3(1.0), face);
    for (uint sun = 1; sun < SUNS; sun++)
        sum += light_by_sun(s, sun, get_axes(sun), face);
    if (HAS(PUNCTUALS))
        for (int punctual = 0; punctual < int(frame.raster.w); punctual++)
            sum += light_by_punctual(s, frame.punctuals[punctual], face);
    return sum;
}
