#include "material.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and literals.
#define ANY LQ_MAX_FACTOR
#define PBR "pbrMetallicRoughness/"
#define KHR(name) "extensions/KHR_materials_" #name "/"
#define GLOSSY KHR(pbrSpecularGlossiness)
#define NUMBER(name, pointer, ...) {#name, pointer, 1, 0, LQ_TYPE_FLOAT, offsetof(LqMaterial, name), __VA_ARGS__}
#define COLOR(name, pointer, ...) {#name, pointer, 3, 0, LQ_TYPE_COLOR, offsetof(LqMaterial, name), __VA_ARGS__}
#define PLACEMENT(role, name, pointer, member, width, first) \
    {name, pointer "/extensions/KHR_texture_transform/" #member, width, first, LQ_TYPE_FLOAT, \
     offsetof(LqMaterial, textures[LQ_TEXTURE_##role].member) + first * sizeof(double), -ANY, ANY}
#define TEXTURE(role, name, pointer) \
    PLACEMENT(role, name "_texture.offset_u", pointer, offset, 2, 0), \
    PLACEMENT(role, name "_texture.offset_v", pointer, offset, 2, 1), \
    PLACEMENT(role, name "_texture.scale_u", pointer, scale, 2, 0), \
    PLACEMENT(role, name "_texture.scale_v", pointer, scale, 2, 1), \
    PLACEMENT(role, name "_texture.rotation", pointer, rotation, 1, 0)
// NOLINTEND(bugprone-macro-parentheses)

static const LqMaterialMember members[] = {
    {"base_color", PBR "baseColorFactor", 4, 0, LQ_TYPE_COLOR, offsetof(LqMaterial, factors.base_color), 0, 1, "material.base_color"},
    {"opacity", PBR "baseColorFactor", 4, 3, LQ_TYPE_FLOAT, offsetof(LqMaterial, factors.opacity), 0, 1, "material.opacity"},
    {"metallic", PBR "metallicFactor", 1, 0, LQ_TYPE_FLOAT, offsetof(LqMaterial, factors.metallic), 0, 1, "material.metallic"},
    {"roughness", PBR "roughnessFactor", 1, 0, LQ_TYPE_FLOAT, offsetof(LqMaterial, factors.roughness), 0, 1, "material.roughness"},
    {"emissive", "emissiveFactor", 3, 0, LQ_TYPE_COLOR, offsetof(LqMaterial, factors.emissive), 0, ANY, "material.emissive"},
    {"diffuse", GLOSSY "diffuseFactor", 4, 0, LQ_TYPE_COLOR, offsetof(LqMaterial, factors.base_color), 0, 1},
    {"diffuse_opacity", GLOSSY "diffuseFactor", 4, 3, LQ_TYPE_FLOAT, offsetof(LqMaterial, factors.opacity), 0, 1},
    {"reflectance", GLOSSY "specularFactor", 3, 0, LQ_TYPE_COLOR, offsetof(LqMaterial, specular_color), 0, 1},
    NUMBER(glossiness,              GLOSSY "glossinessFactor", 0, 1),
    NUMBER(alpha_cutoff,            "alphaCutoff", 0, ANY),
    NUMBER(normal_scale,            "normalTexture/scale", -ANY, ANY),
    NUMBER(occlusion_strength,      "occlusionTexture/strength", 0, 1),
    NUMBER(emissive_strength,       KHR(emissive_strength) "emissiveStrength", 0, ANY),
    NUMBER(ior,                     KHR(ior) "ior", 0, ANY),
    NUMBER(specular,                KHR(specular) "specularFactor", 0, 1),
    COLOR(specular_color,           KHR(specular) "specularColorFactor", 0, ANY),
    NUMBER(clearcoat,               KHR(clearcoat) "clearcoatFactor", 0, 1),
    NUMBER(clearcoat_roughness,     KHR(clearcoat) "clearcoatRoughnessFactor", 0, 1),
    NUMBER(clearcoat_normal_scale,  KHR(clearcoat) "clearcoatNormalTexture/scale", -ANY, ANY),
    COLOR(sheen_color,              KHR(sheen) "sheenColorFactor", 0, 1),
    NUMBER(sheen_roughness,         KHR(sheen) "sheenRoughnessFactor", 0, 1),
    NUMBER(transmission,            KHR(transmission) "transmissionFactor", 0, 1),
    NUMBER(thickness,               KHR(volume) "thicknessFactor", 0, ANY),
    COLOR(attenuation_color,        KHR(volume) "attenuationColor", 0, 1),
    NUMBER(attenuation_distance,    KHR(volume) "attenuationDistance", 0, ANY),
    NUMBER(dispersion,              KHR(dispersion) "dispersion", 0, ANY),
    NUMBER(iridescence,             KHR(iridescence) "iridescenceFactor", 0, 1),
    NUMBER(iridescence_ior,         KHR(iridescence) "iridescenceIor", 1, LQ_MAX_FILM_IOR),
    NUMBER(thinnest_film,           KHR(iridescence) "iridescenceThicknessMinimum", 0, LQ_MAX_FILM_THICKNESS),
    NUMBER(thickest_film,           KHR(iridescence) "iridescenceThicknessMaximum", 0, LQ_MAX_FILM_THICKNESS),
    NUMBER(anisotropy,              KHR(anisotropy) "anisotropyStrength", 0, 1),
    NUMBER(anisotropy_rotation,     KHR(anisotropy) "anisotropyRotation", -ANY, ANY),
    TEXTURE(BASE_COLOR,             "base_color",            PBR "baseColorTexture"),
    TEXTURE(METALLIC_ROUGHNESS,     "metallic_roughness",    PBR "metallicRoughnessTexture"),
    TEXTURE(BASE_COLOR,             "diffuse",               GLOSSY "diffuseTexture"),
    TEXTURE(METALLIC_ROUGHNESS,     "specular_glossiness",   GLOSSY "specularGlossinessTexture"),
    TEXTURE(NORMAL,                 "normal",                "normalTexture"),
    TEXTURE(OCCLUSION,              "occlusion",             "occlusionTexture"),
    TEXTURE(EMISSIVE,               "emissive",              "emissiveTexture"),
    TEXTURE(SPECULAR,               "specular",              KHR(specular) "specularTexture"),
    TEXTURE(SPECULAR_COLOR,         "specular_color",        KHR(specular) "specularColorTexture"),
    TEXTURE(CLEARCOAT,              "clearcoat",             KHR(clearcoat) "clearcoatTexture"),
    TEXTURE(CLEARCOAT_ROUGHNESS,    "clearcoat_roughness",   KHR(clearcoat) "clearcoatRoughnessTexture"),
    TEXTURE(CLEARCOAT_NORMAL,       "clearcoat_normal",      KHR(clearcoat) "clearcoatNormalTexture"),
    TEXTURE(SHEEN_COLOR,            "sheen_color",           KHR(sheen) "sheenColorTexture"),
    TEXTURE(SHEEN_ROUGHNESS,        "sheen_roughness",       KHR(sheen) "sheenRoughnessTexture"),
    TEXTURE(TRANSMISSION,           "transmission",          KHR(transmission) "transmissionTexture"),
    TEXTURE(THICKNESS,              "thickness",             KHR(volume) "thicknessTexture"),
    TEXTURE(IRIDESCENCE,            "iridescence",           KHR(iridescence) "iridescenceTexture"),
    TEXTURE(IRIDESCENCE_THICKNESS,  "iridescence_thickness", KHR(iridescence) "iridescenceThicknessTexture"),
    TEXTURE(ANISOTROPY,             "anisotropy",            KHR(anisotropy) "anisotropyTexture"),
};
// clang-format on

const LqMaterialMembers lq_material_members = {members, G_N_ELEMENTS(members)};

LqMaterial lq_material_get_default(void) {
    LqMaterial material = {
        .factors = lq_default_factors,
        .alpha_cutoff = 0.5,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .emissive_strength = 1,
        .ior = 1.5,
        .specular = 1,
        .specular_color = {1, 1, 1},
        .clearcoat_normal_scale = 1,
        .attenuation_distance = LQ_MAX_FACTOR,
        .node = LQ_NONE,
    };
    material.factors.metallic = material.factors.roughness = 1;
    for (guint role = 0; role < LQ_TEXTURE_COUNT; role++)
        material.textures[role] = (LqTexture){LQ_NONE, .scale = {1, 1}};
    lq_material_derive(&material);
    return material;
}

static void derive_transform(LqTexture *texture) {
    const double *scale = texture->scale, angle = texture->rotation;
    const double rows[2][3] = {{cos(angle) * scale[0], sin(angle) * scale[1], texture->offset[0]},
                               {-sin(angle) * scale[0], cos(angle) * scale[1], texture->offset[1]}};
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 3; column++)
            texture->transform[row][column] =
                (float)CLAMP(rows[row][column], -LQ_MAX_FACTOR, LQ_MAX_FACTOR);
}

/* For no limit, exporters write the largest float, or 0. */
static double get_absorption(double color, double distance) {
    return distance > 0 && distance < LQ_MAX_FACTOR
               ? -log(fmax(color, 1e-30)) / fmax(distance, 1e-12)
               : 0;
}

void lq_material_derive(LqMaterial *material) {
    LqVec3 color = material->attenuation_color;
    double distance = lq_material_has_volume(material) ? material->attenuation_distance : 0;
    material->absorption =
        (LqVec3){get_absorption(color.x, distance), get_absorption(color.y, distance),
                 get_absorption(color.z, distance)};
    if (material->specular_glossiness)
        material->factors.roughness = 1 - material->glossiness;
    material->anisotropy_cosine = cos(material->anisotropy_rotation);
    material->anisotropy_sine = sin(material->anisotropy_rotation);
    for (guint role = 0; role < LQ_TEXTURE_COUNT; role++)
        derive_transform(&material->textures[role]);
}

void lq_material_pose(LqMaterial *material, const LqMaterial *rest, const double *properties) {
    LQ_EACH (driver, material->drivers) {
        const LqMaterialMember *member = driver->member;
        const double *unset = G_STRUCT_MEMBER_P(rest, member->offset);
        double *parts = G_STRUCT_MEMBER_P(material, member->offset);
        for (guint i = 0; i < lq_shape_count_parts(lq_type_get_shape(member->type)); i++) {
            double part = properties
                              ? CLAMP(properties[driver->slot + i], member->least, member->most)
                              : unset[i];
            material->revision += part != parts[i];
            parts[i] = part;
        }
    }
    lq_material_derive(material);
}

gboolean lq_material_may_use(const LqMaterial *material, const double *factor) {
    LQ_EACH (driver, material->drivers)
        if (G_STRUCT_MEMBER_P(material, driver->member->offset) == factor)
            return TRUE;
    return *factor > 0;
}
