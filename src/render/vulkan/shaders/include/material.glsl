// A material's textures, and how much of a pixel it covers.

layout(location = LQ_STREAM_UV0) in vec2 uv0;
layout(location = LQ_STREAM_UV0 + 1) in vec2 uv1;
layout(location = LQ_STREAM_UV0 + 2) in vec2 uv2;
layout(location = LQ_STREAM_UV0 + 3) in vec2 uv3;
layout(location = LQ_STREAM_COLOR) in vec4 color;

layout(set = LQ_SET_MATERIAL, binding = 0) uniform Material { LqMaterialBlock material; };

#define HAS_TEXTURE(name) ((TEXTURES & 1U << name##_role) != 0U)
// White where the material has no such texture.
#define TEXEL(name) (HAS_TEXTURE(name) ? sample_texture(name##_map, get_uv(name##_role)) : vec4(1.0))
#define ROLE(name, number) \
    const uint name##_role = number; \
    layout(set = LQ_SET_MATERIAL, binding = number + 1) uniform sampler2D name##_map

// As LqTextureRole numbers them.
ROLE(base_color, 0);
ROLE(metallic_roughness, 1);
ROLE(normal, 2);
ROLE(occlusion, 3);
ROLE(emissive, 4);
ROLE(specular, 5);
ROLE(specular_color, 6);
ROLE(clearcoat, 7);
ROLE(clearcoat_roughness, 8);
ROLE(clearcoat_normal, 9);
ROLE(sheen_color, 10);
ROLE(sheen_roughness, 11);
ROLE(transmission, 12);
const uint thickness_role = 13;
const uint iridescence_role = 14;
const uint film_thickness_role = 15;
const uint anisotropy_role = 16;

vec2 get_uv(uint role) {
    uint set = (ODD_UVS >> role & 1U) + 2U * (LATER_UVS >> role & 1U);
    vec2 uv = set == 0U ? uv0 : set == 1U ? uv1 : set == 2U ? uv2 : uv3;
    if ((STREAMS >> LQ_STREAM_UV0 >> set & 1U) == 0U)
        uv = vec2(0.0);
    if ((TRANSFORMS & 1U << role) == 0U)
        return uv;
    return vec3(uv, 1.0) * mat2x3(material.to_u[role].xyz, material.to_v[role].xyz);
}

// Where samples spread over the pixel they do most of the filtering, so mipmaps do less of it.
vec4 sample_texture(sampler2D map, vec2 uv) {
    if (HAS(SAMPLED) && HAS(SUPERSAMPLED))
        return texture(map, uv, -1.5);
    return texture(map, uv);
}

vec4 sample_borrowed(uint role) {
    vec2 uv = get_uv(role);
    switch (bitfieldExtract(BORROWED, int(role - LQ_MATERIAL_IMAGES) * LQ_BORROWED_BITS, LQ_BORROWED_BITS)) {
    case base_color_role: return sample_texture(base_color_map, uv);
    case metallic_roughness_role: return sample_texture(metallic_roughness_map, uv);
    case normal_role: return sample_texture(normal_map, uv);
    case occlusion_role: return sample_texture(occlusion_map, uv);
    case emissive_role: return sample_texture(emissive_map, uv);
    case specular_role: return sample_texture(specular_map, uv);
    case specular_color_role: return sample_texture(specular_color_map, uv);
    case clearcoat_role: return sample_texture(clearcoat_map, uv);
    case clearcoat_roughness_role: return sample_texture(clearcoat_roughness_map, uv);
    case clearcoat_normal_role: return sample_texture(clearcoat_normal_map, uv);
    case sheen_color_role: return sample_texture(sheen_color_map, uv);
    case sheen_roughness_role: return sample_texture(sheen_roughness_map, uv);
    default: return sample_texture(transmission_map, uv);
    }
}

// As TEXEL, for a role with no binding of its own.
#define BORROWED_TEXEL(name) (HAS_TEXTURE(name) ? sample_borrowed(name##_role) : vec4(1.0))

// What the factors multiply.
vec4 get_color_texel() {
    vec4 color_texel = TEXEL(base_color);
    if (READS(COLOR))
        color_texel *= color;
    return color_texel;
}

bool is_masked_out(vec4 color_texel) {
    return HAS(MASK) && color_texel.a * item.factors.z < material.scales.w;
}

float get_coverage(vec4 color_texel) {
    if (!HAS(BLEND))
        return 1.0;
    return lq_saturate(HAS(SOFT_ALPHA) ? item.base_color.a * color_texel.a : item.base_color.a);
}

// Interpolation can leave an alpha of 1 a little short.
bool is_solid(vec4 color_texel) {
    return !HAS(TRANSMISSION) && get_coverage(color_texel) > 0.99999;
}

// The share of the light that gets through, where the covered part lets `passed` through.
vec3 get_transmittance(vec4 color_texel, vec3 passed) {
    return mix(vec3(1.0), passed, get_coverage(color_texel));
}

float get_transmission() {
    return HAS(TRANSMISSION) ? material.layers.z * TEXEL(transmission).r : 0.0;
}
