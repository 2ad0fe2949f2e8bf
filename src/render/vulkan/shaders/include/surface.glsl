// A point of a surface, from its material and its vertices.
#include "material.glsl"
#include "lighting.glsl"

layout(location = LQ_STREAM_POSITION) in vec3 position;
layout(location = LQ_STREAM_NORMAL) in vec3 normal;
layout(location = LQ_STREAM_TANGENT) in vec4 tangent;

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_BACKDROP) uniform sampler2DArray backdrop;

vec3 apply_normal_map(vec3 smooth_normal, vec4 texel, float scale) {
    return lq_apply_normal_map(smooth_normal, tangent.xyz, tangent.w < 0.0 ? -1.0 : 1.0, texel.xyz, scale);
}

void read_normals(inout LqShadingPoint s) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 smooth_normal = lq_real3_normalize(normal);
    s.normal = smooth_normal * side;
    s.clearcoat_normal = s.normal;
    if (READS(TANGENT) && HAS_TEXTURE(normal))
        s.normal = apply_normal_map(smooth_normal, TEXEL(normal), material.scales.x) * side;
    if (READS(TANGENT) && HAS_TEXTURE(clearcoat_normal))
        s.clearcoat_normal = apply_normal_map(smooth_normal, TEXEL(clearcoat_normal), material.scales.z) * side;
    s.view = HAS(PARALLEL) ? BACK : -lq_real3_normalize(position);
    s.n_dot_v = lq_get_n_dot_v(s.normal, s.view);
}

void read_base(inout LqShadingPoint s, vec4 color_texel) {
    vec4 texel = TEXEL(metallic_roughness);
    s.base_color = item.base_color.rgb * color_texel.rgb;
    if (HAS(GLOSSINESS)) {
        s.metallic = 0.0;
        s.roughness = lq_saturate(1.0 - (1.0 - item.factors.y) * texel.a);
        s.f0 = min(material.specular.rgb * texel.rgb, 1.0);
        s.f90 = 1.0;
    } else {
        s.metallic = lq_saturate(item.factors.x * texel.b);
        s.roughness = lq_saturate(item.factors.y * texel.g);
        vec4 specular = material.specular;
        s.f90 = specular.a * TEXEL(specular).a;
        s.f0 = min(specular.rgb * TEXEL(specular_color).rgb, 1.0) * s.f90;
    }
    s.transmission = get_transmission();
    s.transmission_roughness = s.roughness * material.layers.w;
}

void read_layers(inout LqShadingPoint s) {
    if (HAS(SHEEN)) {
        s.sheen_color = material.sheen.rgb * TEXEL(sheen_color).rgb;
        s.sheen_roughness = material.sheen.a * TEXEL(sheen_roughness).a;
        s.sheen_albedo = look_up_sheen_albedo(s.n_dot_v, s.sheen_roughness);
    }
    if (HAS(CLEARCOAT)) {
        float fresnel = lq_clearcoat_fresnel(lq_get_n_dot_v(s.clearcoat_normal, s.view));
        s.clearcoat = material.layers.x * TEXEL(clearcoat).r * fresnel;
        s.clearcoat_roughness = material.layers.y * TEXEL(clearcoat_roughness).g;
    }
}

// The normal of the triangle itself, towards the camera: that is what the shadow maps hold.
vec3 get_face(LqShadingPoint s) {
    if (HAS(POINTS) || HAS(LINES))
        return s.normal;
    return lq_real3_normalize(cross(dFdy(position), dFdx(position)));
}

Receiver get_receiver(LqShadingPoint s, vec4 color_texel, vec3 passed) {
    return Receiver(position, get_face(s), get_transmittance(color_texel, passed));
}

// What was drawn behind the surface, as blurred as its roughness makes it.
vec4 sample_backdrop(LqShadingPoint s, float layer) {
    float blur = 0.15 * frame.raster.y * s.transmission_roughness * s.transmission_roughness; // in samples
    float level = log2(max(blur, 1.0));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * blur;
        sum += textureLod(backdrop, vec3((gl_FragCoord.xy + offset) / frame.raster.xy, layer), level);
    }
    return sum / 4.0;
}

LqShadingPoint read_surface(vec4 color_texel) {
    LqShadingPoint s;
    read_normals(s);
    read_base(s, color_texel);
    read_layers(s);
    return s;
}

// The share of the sky that the occlusion map leaves.
float read_occlusion() {
    return HAS_TEXTURE(occlusion) ? mix(1.0, TEXEL(occlusion).r, material.scales.y) : 1.0;
}

vec3 get_emission(LqShadingPoint s) {
    float under_coat = HAS(CLEARCOAT) ? 1.0 - s.clearcoat : 1.0;
    return HAS(EMISSIVE) ? item.emissive.rgb * TEXEL(emissive).rgb * under_coat : vec3(0.0);
}

vec3 get_unlit(vec4 color_texel) {
    vec3 emission = HAS(EMISSIVE) ? item.emissive.rgb : vec3(0.0);
    return clamp(item.base_color.rgb * color_texel.rgb + emission, 0.0, 1.0);
}
