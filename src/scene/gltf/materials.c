/* Materials, and their extensions. */
#include "gltf.h"

const char *const lq_gltf_alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};

typedef struct {
    LqGltf *gltf;
    LqSceneData *contents;
    const LqJson *json;
    LqMaterial material;
} MaterialReader;

/* Returns the texture's info object, which a few roles have more members in. */
static LqJson read_texture(MaterialReader *reader, const LqJson *object, const char *name,
                           LqTextureRole role) {
    LqJson info = lq_gltf_get_object(object, name);
    if (info.node)
        lq_gltf_read_texture(reader->gltf, &info, reader->contents,
                             &reader->material.textures[role]);
    return info;
}

static void read_base_color(MaterialReader *reader, const LqJson *object, const char *factor,
                            const char *texture) {
    double parts[4] = {1, 1, 1, 1};
    lq_gltf_get_factors(object, factor, 4, 1, parts);
    reader->material.factors.base_color = (LqVec3){parts[0], parts[1], parts[2]};
    reader->material.factors.opacity = parts[3];
    read_texture(reader, object, texture, LQ_TEXTURE_BASE_COLOR);
}

static void read_metallic_roughness(MaterialReader *reader) {
    LqJson json = lq_gltf_get_object(reader->json, "pbrMetallicRoughness");
    read_base_color(reader, &json, "baseColorFactor", "baseColorTexture");
    reader->material.factors.metallic = lq_gltf_get_factor(&json, "metallicFactor", 1, 1);
    reader->material.factors.roughness = lq_gltf_get_factor(&json, "roughnessFactor", 1, 1);
    if (!reader->material.unlit)
        read_texture(reader, &json, "metallicRoughnessTexture", LQ_TEXTURE_METALLIC_ROUGHNESS);
}

static void read_specular_glossiness(MaterialReader *reader, const LqJson *json) {
    LqMaterial *material = &reader->material;
    material->specular_glossiness = TRUE;
    read_base_color(reader, json, "diffuseFactor", "diffuseTexture");
    material->specular_color = lq_gltf_get_color(json, "specularFactor", 1, 1);
    material->factors.metallic = 0;
    material->glossiness = lq_gltf_get_factor(json, "glossinessFactor", 1, 1);
    read_texture(reader, json, "specularGlossinessTexture", LQ_TEXTURE_METALLIC_ROUGHNESS);
}

static void read_maps(MaterialReader *reader) {
    LqMaterial *material = &reader->material;
    LqJson normal = read_texture(reader, reader->json, "normalTexture", LQ_TEXTURE_NORMAL);
    material->normal_scale = lq_gltf_get_number(&normal, "scale", 1);
    LqJson occlusion = read_texture(reader, reader->json, "occlusionTexture", LQ_TEXTURE_OCCLUSION);
    material->occlusion_strength = lq_gltf_get_factor(&occlusion, "strength", 1, 1);
    read_texture(reader, reader->json, "emissiveTexture", LQ_TEXTURE_EMISSIVE);
    material->factors.emissive =
        lq_gltf_get_color(reader->json, "emissiveFactor", 0, LQ_MAX_FACTOR);
    LqJson holder,
        strength = lq_gltf_get_extension(reader->json, "KHR_materials_emissive_strength", &holder);
    material->emissive_strength =
        lq_gltf_get_factor(&strength, "emissiveStrength", 1, LQ_MAX_FACTOR);
}

static void read_dielectric(MaterialReader *reader) {
    LqMaterial *material = &reader->material;
    LqJson holder, json = lq_gltf_get_extension(reader->json, "KHR_materials_ior", &holder);
    material->ior = lq_gltf_get_factor(&json, "ior", 1.5, LQ_MAX_FACTOR);

    json = lq_gltf_get_extension(reader->json, "KHR_materials_specular", &holder);
    material->specular = lq_gltf_get_factor(&json, "specularFactor", 1, 1);
    material->specular_color = lq_gltf_get_color(&json, "specularColorFactor", 1, LQ_MAX_FACTOR);
    read_texture(reader, &json, "specularTexture", LQ_TEXTURE_SPECULAR);
    read_texture(reader, &json, "specularColorTexture", LQ_TEXTURE_SPECULAR_COLOR);

    json = lq_gltf_get_extension(reader->json, "KHR_materials_transmission", &holder);
    material->transmission = lq_gltf_get_factor(&json, "transmissionFactor", 0, 1);
    read_texture(reader, &json, "transmissionTexture", LQ_TEXTURE_TRANSMISSION);
}

static void read_layers(MaterialReader *reader) {
    LqMaterial *material = &reader->material;
    LqJson holder, json = lq_gltf_get_extension(reader->json, "KHR_materials_clearcoat", &holder);
    material->clearcoat = lq_gltf_get_factor(&json, "clearcoatFactor", 0, 1);
    material->clearcoat_roughness = lq_gltf_get_factor(&json, "clearcoatRoughnessFactor", 0, 1);
    read_texture(reader, &json, "clearcoatTexture", LQ_TEXTURE_CLEARCOAT);
    read_texture(reader, &json, "clearcoatRoughnessTexture", LQ_TEXTURE_CLEARCOAT_ROUGHNESS);
    LqJson normal =
        read_texture(reader, &json, "clearcoatNormalTexture", LQ_TEXTURE_CLEARCOAT_NORMAL);
    material->clearcoat_normal_scale = lq_gltf_get_number(&normal, "scale", 1);

    json = lq_gltf_get_extension(reader->json, "KHR_materials_sheen", &holder);
    material->sheen_color = lq_gltf_get_color(&json, "sheenColorFactor", 0, 1);
    material->sheen_roughness = lq_gltf_get_factor(&json, "sheenRoughnessFactor", 0, 1);
    read_texture(reader, &json, "sheenColorTexture", LQ_TEXTURE_SHEEN_COLOR);
    read_texture(reader, &json, "sheenRoughnessTexture", LQ_TEXTURE_SHEEN_ROUGHNESS);
}

static void read_volume(MaterialReader *reader) {
    LqMaterial *material = &reader->material;
    LqJson holder, json = lq_gltf_get_extension(reader->json, "KHR_materials_volume", &holder);
    material->thickness = lq_gltf_get_factor(&json, "thicknessFactor", 0, LQ_MAX_FACTOR);
    if (!lq_material_may_use(material, &material->transmission) ||
        !lq_material_may_use(material, &material->thickness))
        return;
    read_texture(reader, &json, "thicknessTexture", LQ_TEXTURE_THICKNESS);
    material->attenuation_color = lq_gltf_get_color(&json, "attenuationColor", 1, 1);
    material->attenuation_distance =
        fmin(lq_gltf_get_number(&json, "attenuationDistance", LQ_MAX_FACTOR), LQ_MAX_FACTOR);

    json = lq_gltf_get_extension(reader->json, "KHR_materials_dispersion", &holder);
    material->dispersion = lq_gltf_get_factor(&json, "dispersion", 0, LQ_MAX_FACTOR);
}

static void read_iridescence(MaterialReader *reader) {
    LqMaterial *material = &reader->material;
    LqJson holder, json = lq_gltf_get_extension(reader->json, "KHR_materials_iridescence", &holder);
    material->iridescence = lq_gltf_get_factor(&json, "iridescenceFactor", 0, 1);
    if (!lq_material_may_use(material, &material->iridescence))
        return;
    material->iridescence_ior =
        fmax(lq_gltf_get_factor(&json, "iridescenceIor", 1.3, LQ_MAX_FILM_IOR), 1);
    material->thinnest_film =
        lq_gltf_get_factor(&json, "iridescenceThicknessMinimum", 100, LQ_MAX_FILM_THICKNESS);
    material->thickest_film =
        lq_gltf_get_factor(&json, "iridescenceThicknessMaximum", 400, LQ_MAX_FILM_THICKNESS);
    read_texture(reader, &json, "iridescenceTexture", LQ_TEXTURE_IRIDESCENCE);
    read_texture(reader, &json, "iridescenceThicknessTexture", LQ_TEXTURE_IRIDESCENCE_THICKNESS);
}

static void read_anisotropy(MaterialReader *reader) {
    LqMaterial *material = &reader->material;
    LqJson holder, json = lq_gltf_get_extension(reader->json, "KHR_materials_anisotropy", &holder);
    material->anisotropy = lq_gltf_get_factor(&json, "anisotropyStrength", 0, 1);
    if (!lq_material_may_use(material, &material->anisotropy))
        return;
    material->anisotropy_rotation = lq_gltf_get_number(&json, "anisotropyRotation", 0);
    read_texture(reader, &json, "anisotropyTexture", LQ_TEXTURE_ANISOTROPY);
}

static void read_material(MaterialReader *reader) {
    LqMaterial *material = &reader->material;
    material->alpha_mode =
        lq_gltf_get_choice(reader->json, "alphaMode", lq_gltf_alpha_modes, LQ_ALPHA_OPAQUE);
    material->alpha_cutoff = lq_gltf_get_factor(reader->json, "alphaCutoff", 0.5, LQ_MAX_FACTOR);
    material->double_sided = lq_gltf_get_flag(reader->json, "doubleSided", FALSE);
    LqJson holder;
    material->unlit =
        lq_gltf_get_extension(reader->json, "KHR_materials_unlit", &holder).node != NULL;
    LqJson glossy =
        lq_gltf_get_extension(reader->json, "KHR_materials_pbrSpecularGlossiness", &holder);
    if (material->unlit) {
        read_metallic_roughness(reader);
    } else if (glossy.node) {
        /* The extensions below are defined for the metallic-roughness model alone. */
        read_specular_glossiness(reader, &glossy);
        read_maps(reader);
    } else {
        read_metallic_roughness(reader);
        read_maps(reader);
        read_dielectric(reader);
        read_layers(reader);
        read_volume(reader);
        read_iridescence(reader);
        read_anisotropy(reader);
    }
}

/* A primitive carries only the sets of coordinates that its material asks for. */
static void assign_uv_sets(MaterialReader *reader, guint sets[LQ_UV_SETS]) {
    for (guint role = 0; role < LQ_TEXTURE_COUNT; role++) {
        LqTexture *texture = &reader->material.textures[role];
        if (texture->image == LQ_NONE)
            continue;
        guint slot = 0;
        while (slot + 1 < LQ_UV_SETS && sets[slot] != LQ_NONE && sets[slot] != texture->uv_set)
            slot++;
        if (sets[slot] == LQ_NONE)
            sets[slot] = texture->uv_set;
        if (sets[slot] != texture->uv_set) {
            lq_gltf_warn(
                reader->json, LQ_PROBLEM_LIMIT,
                _("a material may use %d UV sets, so a texture on TEXCOORD_%u is left out"),
                LQ_UV_SETS, texture->uv_set);
            texture->image = LQ_NONE;
        }
        texture->uv_set = slot;
    }
}

static LqGltfMaterial without_uvs(guint index) {
    LqGltfMaterial material = {index};
    for (guint slot = 0; slot < LQ_UV_SETS; slot++)
        material.uv_sets[slot] = LQ_NONE;
    return material;
}

static gpointer make_material(LqGltf *gltf, const LqJson *json, gpointer data) {
    MaterialReader reader = {gltf, data, json, lq_material_get_default()};
    LqGltfMaterial made = without_uvs(LQ_NONE);
    lq_gltf_find_drivers(gltf, json, &reader.material, reader.contents);
    read_material(&reader);
    lq_material_derive(&reader.material);
    assign_uv_sets(&reader, made.uv_sets);
    made.index = lq_scene_data_add(reader.contents->materials, &reader.material);
    return g_memdup2(&made, sizeof made);
}

LqGltfMaterial lq_gltf_add_material(LqGltf *gltf, const LqJson *reference, LqSceneData *contents) {
    const LqGltfMaterial *made =
        reference->node
            ? lq_gltf_load_once(gltf, reference, LQ_GLTF_MATERIALS, make_material, contents, g_free)
            : NULL;
    if (made)
        return *made;
    if (gltf->default_material == LQ_NONE) {
        LqMaterial material = lq_material_get_default();
        gltf->default_material = lq_scene_data_add(contents->materials, &material);
    }
    return without_uvs(gltf->default_material);
}
