// A point of a surface, from its material and its vertices.
#include "material.glsl"
#include "lighting.glsl"

layout(location = LQ_STREAM_POSITION) in vec3 position;
layout(location = LQ_STREAM_NORMAL) in vec3 normal;
layout(location = LQ_STREAM_TANGENT) in vec4 tangent;

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_BACKDROP) uniform sampler2DArray backdrop;

vec3 apply_normal_map(vec3 smooth_normal, vec4 texel, float scale) {
    vec3 along = normalize_or_zero(tangent.xyz - smooth_normal * dot(smooth_normal, tangent.xyz));
    vec3 across = cross(smooth_normal, along) * (tangent.w < 0.0 ? -1.0 : 1.0);
    vec3 bent = (texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0);
    return normalize_or_zero(mat3(along, across, smooth_normal) * bent);
}

void read_normals(inout Surface s) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 smooth_normal = normalize_or_zero(normal);
    s.normal = smooth_normal * side;
    s.coat_normal = s.normal;
    if (READS(TANGENT) && HAS_TEXTURE(normal))
        s.normal = apply_normal_map(smooth_normal, TEXEL(normal), material.scales.x) * side;
    if (READS(TANGENT) && HAS_TEXTURE(clearcoat_normal))
        s.coat_normal = apply_normal_map(smooth_normal, TEXEL(clearcoat_normal), material.scales.z) * side;
    s.position = position;
    s.view = HAS(PARALLEL) ? BACK : -normalize_or_zero(position);
    s.n_dot_v = get_n_dot_v(s);
}

void read_base(inout Surface s, vec4 color_texel) {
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
    s.blur = s.roughness * material.layers.w;
}

void read_layers(inout Surface s) {
    if (HAS(SHEEN)) {
        s.sheen_color = material.sheen.rgb * TEXEL(sheen_color).rgb;
        s.sheen_roughness = material.sheen.a * TEXEL(sheen_roughness).a;
        s.sheen_albedo = look_up_sheen_albedo(s.n_dot_v, s.sheen_roughness);
    }
    if (HAS(CLEARCOAT)) {
        float fresnel = mix(0.04, 1.0, lq_schlick_weight(abs(dot(s.coat_normal, s.view))));
        s.coat = material.layers.x * TEXEL(clearcoat).r * fresnel;
        s.coat_roughness = material.layers.y * TEXEL(clearcoat_roughness).g;
    }
}

// The normal of the triangle itself, towards the camera: that is what the shadow maps hold.
vec3 get_face(Surface s) {
    if (HAS(POINTS) || HAS(LINES))
        return s.normal;
    return normalize_or_zero(cross(dFdy(position), dFdx(position)));
}

Receiver get_receiver(Surface s, vec4 color_texel, vec3 passed) {
    return Receiver(position, get_face(s), get_transmittance(color_texel, passed));
}

// What was drawn behind the surface, as blurred as its roughness makes it.
vec4 sample_backdrop(Surface s, float layer) {
    float blur = 0.15 * frame.raster.y * s.blur * s.blur; // in samples
    float level = log2(max(blur, 1.0));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * blur;
        sum += textureLod(backdrop, vec3((gl_FragCoord.xy + offset) / frame.raster.xy, layer), level);
    }
    return sum / 4.0;
}

Surface read_surface(vec4 color_texel) {
    Surface s;
    read_normals(s);
    read_base(s, color_texel);
    read_layers(s);
    return s;
}

// The share of the sky that the occlusion map leaves.
float read_occlusion() {
    return HAS_TEXTURE(occlusion) ? mix(1.0, TEXEL(occlusion).r, material.scales.y) : 1.0;
}

vec3 get_emission(Surface s) {
    return HAS(EMISSIVE) ? item.emissive.rgb * TEXEL(emissive).rgb * get_under_coat(s) : vec3(0.0);
}

vec3 get_unlit(vec4 color_texel) {
    vec3 emission = HAS(EMISSIVE) ? item.emissive.rgb : vec3(0.0);
    return clamp(item.base_color.rgb * color_texel.rgb + emission, 0.0, 1.0);
}
