#include "materials.h"

#include "vulkan/glsl-vec4.h"

G_STATIC_ASSERT(LQ_GLSL_ROLES == LQ_TEXTURE_COUNT);

/* The largest alignment that a device may ask of a block. */
#define BLOCK_STRIDE ((sizeof(LqMaterialBlock) + 255) / 256 * 256)

#define ROLE(name) (1U << LQ_TEXTURE_##name)
#define STREAM(name) (1U << LQ_STREAM_##name)

static LqMaterialBlock describe_material(const LqMaterial *material) {
    LqMaterialBlock block = {
        .scales = lq_glsl_vec4(material->normal_scale, material->occlusion_strength,
                               material->clearcoat_normal_scale, material->alpha_cutoff),
        .specular =
            lq_glsl_vec4_from_vec3(lq_material_get_reflectance(material), material->specular),
        .sheen = lq_glsl_vec4_from_vec3(material->sheen_color, material->sheen_roughness),
        .layers =
            lq_glsl_vec4(material->clearcoat, material->clearcoat_roughness, material->transmission,
                         lq_material_get_transmission_roughness(material)),
        .volume = lq_glsl_vec4_from_vec3(material->absorption, material->thickness),
        .film = lq_glsl_vec4(material->iridescence, material->iridescence_ior,
                             material->thinnest_film, material->thickest_film),
        .anisotropy = lq_glsl_vec4(material->anisotropy, material->anisotropy_cosine,
                                   material->anisotropy_sine, material->double_sided ? 1 : 0),
    };
    for (guint role = 0; role < LQ_TEXTURE_COUNT; role++) {
        const float(*rows)[3] = material->textures[role].transform;
        block.to_u[role] = (LqGlslVec4){rows[0][0], rows[0][1], rows[0][2]};
        block.to_v[role] = (LqGlslVec4){rows[1][0], rows[1][1], rows[1][2]};
    }
    return block;
}

/* The binding of a role that the material has; LQ_MATERIAL_IMAGES or more if none is left. */
static guint find_binding(const LqMaterial *material, guint role) {
    if (role < LQ_MATERIAL_IMAGES)
        return role;
    guint earlier = 0, binding = 0;
    for (guint other = LQ_MATERIAL_IMAGES; other < role; other++)
        earlier += material->textures[other].image != LQ_NONE;
    for (; binding < LQ_MATERIAL_IMAGES; binding++)
        if (material->textures[binding].image == LQ_NONE && earlier-- == 0)
            break;
    return binding;
}

/* `images` start blank. */
static gboolean bind_images(const LqMaterial *material, guint index, const LqTextureCache *textures,
                            LqBoundImage images[LQ_MATERIAL_IMAGES], GError **error) {
    for (LqTextureRole role = 0; role < LQ_TEXTURE_COUNT; role++) {
        const LqGpuImage *image = lq_texture_cache_find(textures, index, role);
        if (!image)
            continue;
        guint binding = find_binding(material, role);
        if (binding >= LQ_MATERIAL_IMAGES)
            return lq_fail(
                error, LQ_ERROR_UNSUPPORTED,
                _("A material has more than %d textures, which only the CPU device draws"),
                LQ_MATERIAL_IMAGES);
        images[binding] = (LqBoundImage){image, material->textures[role].sampler};
    }
    return TRUE;
}

gboolean lq_materials_upload(LqMaterials *materials, LqGpuContext *gpu, const LqScene *scene,
                             const LqTextureCache *textures, const LqGpuImage *blank,
                             GError **error) {
    guint count = scene->materials.count;
    VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    if (!lq_descriptor_sets_make(&materials->sets, gpu->device, LQ_SET_MATERIAL, count, error) ||
        !lq_buffer_reserve(&materials->blocks, &gpu->heap, count * BLOCK_STRIDE, usage,
                           LQ_MEMORY_DEVICE, error))
        return FALSE;
    for (guint i = 0; i < count; i++) {
        const LqMaterial *material = &scene->materials.items[i];
        LqMaterialBlock block = describe_material(material);
        LqBoundImage images[LQ_MATERIAL_IMAGES];
        for (guint binding = 0; binding < LQ_MATERIAL_IMAGES; binding++)
            images[binding] = (LqBoundImage){blank};
        VkDescriptorBufferInfo place = {materials->blocks.vk, i * BLOCK_STRIDE, sizeof block};
        if (!bind_images(material, i, textures, images, error) ||
            !lq_gpu_upload(gpu, &materials->blocks, place.offset, &block, sizeof block, error) ||
            !lq_descriptor_sets_fill(&materials->sets, gpu, i, place, images, error))
            return FALSE;
    }
    return TRUE;
}

gboolean lq_materials_update(const LqMaterials *materials, LqGpuContext *gpu,
                             const LqPosedScene *posed, GError **error) {
    if (g_hash_table_size(posed->animated_materials) == 0)
        return TRUE;
    gboolean is_done = lq_gpu_begin(gpu, error);
    GHashTableIter each;
    g_hash_table_iter_init(&each, posed->animated_materials);
    for (gpointer index, material; is_done && g_hash_table_iter_next(&each, &index, &material);) {
        LqMaterialBlock block = describe_material(material);
        is_done = lq_gpu_upload(gpu, &materials->blocks, GPOINTER_TO_UINT(index) * BLOCK_STRIDE,
                                &block, sizeof block, error);
    }
    return is_done && lq_gpu_finish(gpu, error);
}

void lq_materials_clear(LqMaterials *materials) {
    lq_descriptor_sets_clear(&materials->sets);
    lq_buffer_clear(&materials->blocks);
}

static guint get_coverage_features(const LqSceneItem *item) {
    LqAlphaMode mode = item->material->alpha_mode;
    return (mode == LQ_ALPHA_MASK ? LQ_FEATURE_MASK : 0) |
           (mode == LQ_ALPHA_BLEND ? LQ_FEATURE_SOFT_ALPHA : 0) |
           (lq_scene_item_is_blended(item) ? LQ_FEATURE_BLEND : 0) |
           (lq_scene_item_transmits(item) ? LQ_FEATURE_TRANSMISSION : 0);
}

static guint get_shading_features(const LqMaterial *material, guint streams) {
    gboolean is_anisotropic = material->anisotropy > 0 && streams & STREAM(TANGENT);
    return (material->specular_glossiness ? LQ_FEATURE_GLOSSINESS : 0) |
           (material->clearcoat > 0 ? LQ_FEATURE_CLEARCOAT : 0) |
           (lq_vec3_length(material->sheen_color) > 0 ? LQ_FEATURE_SHEEN : 0) |
           (lq_material_has_volume(material) ? LQ_FEATURE_VOLUME : 0) |
           (material->iridescence > 0 ? LQ_FEATURE_IRIDESCENCE : 0) |
           (is_anisotropic ? LQ_FEATURE_ANISOTROPY : 0);
}

static gboolean is_transformed(const LqTexture *texture) {
    const float(*rows)[3] = texture->transform;
    return rows[0][0] != 1 || rows[0][1] != 0 || rows[0][2] != 0 || rows[1][0] != 0 ||
           rows[1][1] != 1 || rows[1][2] != 0;
}

/* Returns the streams that those of `roles` that the material has would read. */
static guint add_textures(const LqMaterial *material, guint roles, guint32 *constants) {
    guint streams = 0;
    for (guint role = 0; role < LQ_TEXTURE_COUNT; role++) {
        const LqTexture *texture = &material->textures[role];
        guint bit = 1U << role;
        if (!(roles & bit) || texture->image == LQ_NONE)
            continue;
        constants[LQ_CONSTANT_TEXTURES] |= bit;
        constants[LQ_CONSTANT_ODD_UVS] |= texture->uv_set % 2 ? bit : 0;
        constants[LQ_CONSTANT_LATER_UVS] |= texture->uv_set >= 2 ? bit : 0;
        streams |= STREAM(UV0) << texture->uv_set;
        constants[LQ_CONSTANT_TRANSFORMS] |= is_transformed(texture) ? bit : 0;
        if (role >= LQ_MATERIAL_IMAGES)
            constants[LQ_CONSTANT_BORROWED] |= find_binding(material, role)
                                               << (role - LQ_MATERIAL_IMAGES) * LQ_BORROWED_BITS;
        streams |= bit & (ROLE(NORMAL) | ROLE(CLEARCOAT_NORMAL)) ? STREAM(TANGENT) : 0;
    }
    return streams;
}

void lq_material_specialize(const LqSceneItem *item, guint streams, LqPipelineKey *key) {
    guint32 *features = &key->constants[LQ_CONSTANT_FEATURES];
    LqTopology topology = item->primitive->topology;
    guint32 *read = &key->constants[LQ_CONSTANT_STREAMS];
    *read = STREAM(POSITION);
    *features |= (topology == LQ_TOPOLOGY_POINTS ? LQ_FEATURE_POINTS : 0) |
                 (topology == LQ_TOPOLOGY_LINES ? LQ_FEATURE_LINES : 0);
    if (key->program == LQ_PROGRAM_OPAQUE_DEPTH)
        return;
    guint roles = ROLE(BASE_COLOR);
    if (lq_program_is_surface(key->program) && lq_scene_item_is_lit(item)) {
        roles = G_MAXUINT;
        *features |= get_shading_features(item->material, streams);
        *read |= STREAM(NORMAL) | (*features & LQ_FEATURE_ANISOTROPY ? STREAM(TANGENT) : 0);
    }
    if (lq_program_is_surface(key->program) && !item->material->unlit &&
        lq_vec3_length(item->factors.emissive) > 0)
        *features |= LQ_FEATURE_EMISSIVE;
    guint wanted = STREAM(COLOR) | add_textures(item->material, roles, key->constants);
    *read |= wanted & streams;
    *features |= get_coverage_features(item);
}
