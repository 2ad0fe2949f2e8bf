// The textures that the shared material model needs: the prefiltered sky, and sheen's albedo.
#include "panorama.glsl"
#include "shading/layers.h"

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SKY_LIGHT) uniform sampler2D sky_light;
layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SHEEN_TABLE) uniform sampler2D sheen_table;

// `metallic` can be animated, so no pipeline leaves metal out.
const int LAYERS = LQ_HAS_METAL | (HAS(TRANSMISSION) ? LQ_HAS_TRANSMISSION : 0) |
                   (HAS(SHEEN) ? LQ_HAS_SHEEN : 0) | (HAS(CLEARCOAT) ? LQ_HAS_CLEARCOAT : 0) |
                   (HAS(IRIDESCENCE) ? LQ_HAS_IRIDESCENCE : 0) | (HAS(ANISOTROPY) ? LQ_HAS_ANISOTROPY : 0);

float look_up_sheen_albedo(float n_dot_v, float roughness) {
    float size = float(textureSize(sheen_table, 0).x);
    return textureLod(sheen_table, (vec2(n_dot_v, roughness) * (size - 1.0) + 0.5) / size, 0.0).r;
}

// The sky as a surface of that roughness reflects it, around `direction`.
vec3 get_sky(vec3 direction, float roughness) {
    if (!HAS(PANORAMA))
        return frame.ambient.rgb;
    float level = sqrt(roughness) * float(LQ_GLSL_SKY_LEVELS - 1);
    return frame.ambient.rgb + frame.ambient.w * textureLod(sky_light, get_panorama_uv(direction), level).rgb;
}

vec3 get_specular_sky(vec3 normal, vec3 view, float roughness) {
    return get_sky(lq_specular_direction(normal, view, roughness), roughness);
}

// Radiance towards the camera from the sky. `passed` is the share that comes from behind instead.
vec3 reflect_sky(LqShadingPoint s, out vec3 passed) {
    LqSkyWeights weights = lq_weigh_sky(s, LAYERS);
    passed = weights.passed;
    vec3 sum = weights.diffuse * get_sky(s.normal, 1.0) +
               weights.specular * get_specular_sky(lq_reflecting_normal(s, LAYERS), s.view, s.roughness);
    if (HAS(CLEARCOAT))
        sum += s.clearcoat * get_specular_sky(s.clearcoat_normal, s.view, s.clearcoat_roughness);
    return sum;
}
