// The light that suns and lamps send from a surface to the camera.
#include "brdf.glsl"
#include "shadow-filter.glsl"
#include "lamp-shadows.glsl"
#include "sun-shadows.glsl"

vec3 light_by_sun(Surface s, uint sun, mat3 axes, vec3 face) {
    vec3 light = HAS(SAMPLED) ? frame.suns[sun].toward.xyz : axes[2];
    vec3 radiance = frame.suns[sun].illuminance.rgb * reflect_light(s, light);
    return HAS(SHADOWS) ? radiance * get_sun_shadow(sun_maps, sun, axes, s.position, face) : radiance;
}

mat3 get_axes(uint sun) {
    return mat3(frame.suns[sun].axes[0].xyz, frame.suns[sun].axes[1].xyz, frame.suns[sun].axes[2].xyz);
}

vec3 light_by_lamp(Surface s, LqPunctualBlock lamp, vec3 face) {
    vec3 to_lamp = lamp.position.xyz - s.position;
    float squared = max(dot(to_lamp, to_lamp), 1e-12);
    vec3 light = to_lamp * inversesqrt(squared);
    float of_range = squared * lamp.position.w * lamp.position.w;
    float cone = saturate(dot(light, lamp.back.xyz) * lamp.cone.x + lamp.cone.y);
    float arriving = saturate(1.0 - of_range * of_range) * cone * cone / squared;
    if (arriving <= 0.0)
        return vec3(0.0);
    if (HAS(SHADOWS))
        arriving *= get_lamp_shadow(lamp, s.position, face);
    return lamp.intensity.rgb * arriving * reflect_light(s, light);
}

vec3 light_directly(Surface s, vec3 face) {
    vec3 sum = vec3(0.0);
    if (SUNS > 0)
        sum = light_by_sun(s, 0, mat3(1.0), face);
    for (uint sun = 1; sun < SUNS; sun++)
        sum += light_by_sun(s, sun, get_axes(sun), face);
    if (HAS(LAMPS))
        for (int lamp = 0; lamp < int(frame.raster.w); lamp++)
            sum += light_by_lamp(s, frame.lamps[lamp], face);
    return sum;
}
