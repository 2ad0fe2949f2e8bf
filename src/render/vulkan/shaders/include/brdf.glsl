// glTF's material model: appendix B of the specification, and the layers of its extensions.
#include "panorama.glsl"
#include "shading/brdf.h"

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SKY_LIGHT) uniform sampler2D sky_light;
layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SHEEN_TABLE) uniform sampler2D sheen_table;

struct Surface {
    vec3 position;
    vec3 normal, view;
    float n_dot_v;
    vec3 base_color;
    float metallic, roughness;
    vec3 f0; // a dielectric's reflectance straight on
    float f90; // and at a grazing angle
    float transmission, blur; // `blur` is the roughness for light that passes through
    vec3 sheen_color;
    float sheen_roughness, sheen_albedo;
    vec3 coat_normal;
    float coat, coat_roughness; // `coat` includes its Fresnel term
};

float get_n_dot_v(Surface s) {
    return clamp(abs(dot(s.normal, s.view)), 1e-4, 1.0);
}

// GGX with Smith's height-correlated masking, times the cosine of the light.
float specular_lobe(vec3 normal, vec3 view, vec3 light, vec3 halfway, float roughness) {
    float alpha = max(roughness * roughness, LQ_LEAST_PUNCTUAL_ALPHA), a2 = alpha * alpha;
    float nl = lq_saturate(dot(normal, light)), nv = clamp(abs(dot(normal, view)), 1e-4, 1.0);
    float nh = lq_saturate(dot(normal, halfway));
    float spread = (1.0 - nh * nh) + nh * nh * a2;
    return 0.5 * a2 * nl / (LQ_PI_F * spread * spread * lq_smith_denominator(nl, nv, a2));
}

float look_up_sheen_albedo(float n_dot_v, float roughness) {
    float size = float(textureSize(sheen_table, 0).x);
    return textureLod(sheen_table, (vec2(n_dot_v, roughness) * (size - 1.0) + 0.5) / size, 0.0).r;
}

// What sheen leaves for the base, and what clearcoat then leaves of that.
float get_under_sheen(Surface s) {
    return HAS(SHEEN) ? lq_sheen_scaling(s.sheen_color, s.sheen_albedo) : 1.0;
}

float get_under_coat(Surface s) {
    return HAS(CLEARCOAT) ? 1.0 - s.coat : 1.0;
}

// A thin wall scatters a light behind it as it would reflect the light's mirror image.
vec3 transmit_light(Surface s, vec3 light) {
    vec3 mirrored = reflect(light, s.normal), halfway = normalize_or_zero(mirrored + s.view);
    vec3 fresnel = mix(s.f0, vec3(s.f90), lq_schlick_weight(dot(s.view, halfway)));
    float lobe = specular_lobe(s.normal, s.view, mirrored, halfway, s.blur);
    return s.base_color * (lobe * (1.0 - s.metallic) * s.transmission * (1.0 - lq_real3_max_component(fresnel)));
}

// Radiance towards the camera for each lux from the direction `light`.
vec3 reflect_light(Surface s, vec3 light) {
    vec3 halfway = normalize_or_zero(light + s.view);
    float nl = lq_saturate(dot(s.normal, light)), grazing = lq_schlick_weight(dot(s.view, halfway));
    vec3 dielectric = mix(s.f0, vec3(s.f90), grazing);
    vec3 fresnel = mix(dielectric, mix(s.base_color, vec3(1.0), grazing), s.metallic);
    float diffuse = (1.0 - s.metallic) * (1.0 - s.transmission) * (1.0 - lq_real3_max_component(dielectric)) * nl / LQ_PI_F;
    vec3 sum = s.base_color * diffuse + fresnel * specular_lobe(s.normal, s.view, light, halfway, s.roughness);
    if (HAS(TRANSMISSION))
        sum += transmit_light(s, light);
    if (HAS(SHEEN))
        sum = sum * get_under_sheen(s) + s.sheen_color * lq_sheen_lobe(s.sheen_roughness, nl, s.n_dot_v, dot(s.normal, halfway));
    if (HAS(CLEARCOAT))
        sum = mix(sum, vec3(specular_lobe(s.coat_normal, s.view, light, halfway, s.coat_roughness)), s.coat);
    return sum;
}

// The sky as a surface of that roughness reflects it, around `direction`.
vec3 get_sky(vec3 direction, float roughness) {
    if (!HAS(PANORAMA))
        return frame.ambient.rgb;
    float level = sqrt(roughness) * float(LQ_GLSL_SKY_LEVELS - 1);
    return frame.ambient.rgb + frame.ambient.w * textureLod(sky_light, get_panorama_uv(direction), level).rgb;
}

// A rough lobe leans from the mirror direction towards the normal.
vec3 get_specular_sky(vec3 normal, vec3 view, float roughness) {
    float alpha = roughness * roughness;
    return get_sky(mix(reflect(-view, normal), normal, alpha * alpha), roughness);
}

// GGX's directional albedo is f0 * x + f90 * y. These are least-squares fits to
// the integrals, within 0.01 RMS. The usual fit, by Karis, is off by 0.11 for this masking.
vec2 get_ggx_albedo(float n_dot_v, float roughness) {
    float a = roughness * roughness, c = n_dot_v, away = 1.0 - n_dot_v;
    float lost = a * c * (0.0986 + a * (0.3786 + 0.9034 * c + 1.092 * a)) / (c * c + a * a * (0.6227 + 1.8997 * c));
    float edge = (c * lq_schlick_weight(c) + a * away * (1.6754 * c * away + 0.0379)) /
                 (c + a * (0.2747 + c * (3.5247 + 74.92 * a)));
    return vec2(max(1.0 - lost - edge, 0.0), edge);
}

// With multiple scattering.
vec3 get_albedo(vec2 lobe, vec3 f0, float f90) {
    return (f0 * lobe.x + f90 * lobe.y) / lq_single_scattering_share(f0, f90, lobe.x, lobe.y);
}

// Radiance towards the camera from the sky. `passed` is the share that comes from behind instead.
vec3 reflect_sky(Surface s, out vec3 passed) {
    vec2 lobe = get_ggx_albedo(s.n_dot_v, s.roughness);
    vec3 dielectric = get_albedo(lobe, s.f0, s.f90);
    vec3 specular = mix(dielectric, get_albedo(lobe, s.base_color, 1.0), s.metallic);
    vec3 entering = s.base_color * ((1.0 - s.metallic) * lq_saturate(1.0 - lq_real3_max_component(dielectric)));
    vec3 diffuse_sky = get_sky(s.normal, 1.0);
    vec3 sum = specular * get_specular_sky(s.normal, s.view, s.roughness) +
               entering * (1.0 - s.transmission) * diffuse_sky;
    if (HAS(SHEEN))
        sum = sum * get_under_sheen(s) + s.sheen_color * s.sheen_albedo * diffuse_sky;
    if (HAS(CLEARCOAT))
        sum = mix(sum, get_specular_sky(s.coat_normal, s.view, s.coat_roughness), s.coat);
    passed = entering * (s.transmission * get_under_sheen(s) * get_under_coat(s));
    return sum;
}
