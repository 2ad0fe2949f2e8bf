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

bool is_double_sided() {
    return material.anisotropy.w > 0.0;
}

vec3 read_volume_tint(vec3 base_color) {
    mat3 axes = transpose(mat3(item.rows[0].xyz, item.rows[1].xyz, item.rows[2].xyz));
    float scale = lq_thickness_scale(lq_real3_normalize(normal), axes[0], axes[1], axes[2]);
    return lq_volume_tint(base_color, material.volume.rgb, material.volume.w * BORROWED_TEXEL(thickness).g * scale);
}

void read_anisotropy(inout LqShadingPoint s) {
    vec3 texel = HAS_TEXTURE(anisotropy) ? sample_borrowed(anisotropy_role).rgb : LQ_ANISOTROPY_TEXEL;
    s.anisotropy = material.anisotropy.x * texel.b;
    s.anisotropy_direction = lq_anisotropy_direction(gl_FrontFacing ? s.normal : -s.normal, tangent.xyz,
                                                     tangent.w < 0.0 ? -1.0 : 1.0, texel,
                                                     material.anisotropy.y, material.anisotropy.z);
}

void read_layers(inout LqShadingPoint s, bool meets_both_faces) {
    s.transmitted_color = HAS(VOLUME) ? read_volume_tint(s.base_color) : s.base_color;
    if (HAS(VOLUME) && meets_both_faces)
        s.transmitted_color = sqrt(s.transmitted_color);
    if (HAS(IRIDESCENCE)) {
        float thickness = mix(material.film.z, material.film.w, BORROWED_TEXEL(film_thickness).g);
        s.iridescence = lq_iridescence_make(material.film.x * BORROWED_TEXEL(iridescence).r, material.film.y,
                                            thickness, s.n_dot_v, s.f0, s.base_color);
    }
    if (HAS(ANISOTROPY))
        read_anisotropy(s);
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
    // A tint map holds both faces of a volume.
    if (HAS(VOLUME) && !is_double_sided())
        passed /= max(sqrt(s.transmitted_color), 1e-18);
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

LqShadingPoint read_surface(vec4 color_texel, bool meets_both_faces) {
    LqShadingPoint s;
    read_normals(s);
    read_base(s, color_texel);
    read_layers(s, meets_both_faces);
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
