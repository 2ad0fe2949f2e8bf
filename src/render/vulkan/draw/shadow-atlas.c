#include "shadow-atlas.h"

#include "vulkan/shaders/interface.h"

/* Every sample sees the sky from another side, which hides the texels. */
#define SKY_MAP_SIZE 1024
/* The filter needs three texels. */
#define PLACEHOLDER_SIZE 4
/* Of `tints` and `spans` together. */
#define TINT_BYTES 16

LqShadowing lq_settings_get_shadowing(const LqRenderSettings *settings) {
    if (!settings->shadows)
        return LQ_SHADOWING_NONE;
    return settings->profile == LQ_PROFILE_CONVERGED ? LQ_SHADOWING_SKY : LQ_SHADOWING_LIGHTS;
}

LqAtlasLayout lq_atlas_lay_out(guint kind, const LqPosedLights *lights, LqShadowing shadowing) {
    guint wanted = shadowing >= (kind == LQ_ATLAS_SKY ? LQ_SHADOWING_SKY : LQ_SHADOWING_LIGHTS);
    /* A punctual light's depth is a reciprocal, which needs a float. */
    if (kind == LQ_ATLAS_PUNCTUALS)
        return (LqAtlasLayout){VK_FORMAT_D32_SFLOAT, LQ_PUNCTUAL_LAYER_SIZE,
                               wanted * lights->cascade_count, lights->face_size,
                               wanted * lights->face_count};
    /* A sun's cascade is about as deep as it is wide, so 16 bits are much finer than a texel. */
    guint size = kind == LQ_ATLAS_SKY ? SKY_MAP_SIZE : LQ_SUN_MAP_SIZE;
    guint suns = kind == LQ_ATLAS_SKY ? 1 : lights->suns.count;
    return (LqAtlasLayout){VK_FORMAT_D16_UNORM, size, wanted * suns * LQ_SUN_SLOTS, size, 0};
}

LqAtlasCell lq_atlas_layout_find_cell(const LqAtlasLayout *layout, guint map) {
    guint small = layout->small_size, across = layout->size / small, shared = across * across;
    if (map >= layout->small_count)
        return (LqAtlasCell){(layout->small_count + shared - 1) / shared + map -
                                 layout->small_count,
                             {.extent = {layout->size, layout->size}}};
    VkOffset2D corner = {(int32_t)(map % across * small), (int32_t)(map % shared / across * small)};
    return (LqAtlasCell){map / shared, {corner, {small, small}}};
}

static guint count_layers(const LqAtlasLayout *layout) {
    return lq_atlas_layout_find_cell(layout, layout->small_count + layout->count).layer;
}

guint64 lq_atlas_layout_measure(const LqAtlasLayout *layout, gboolean has_tints) {
    guint64 texel = (layout->format == VK_FORMAT_D16_UNORM ? 2U : 4U) +
                    (has_tints ? TINT_BYTES / (LQ_TINT_TEXEL * LQ_TINT_TEXEL) : 0U);
    return texel * layout->size * layout->size * count_layers(layout);
}

static gboolean make_image(LqGpuImage *image, LqGpuContext *gpu, VkFormat format, guint size,
                           guint layers, VkImageUsageFlags usage, GError **error) {
    size = layers > 0 ? size : PLACEHOLDER_SIZE;
    LqGpuImageShape shape = {format, size,           size,
                             1,      MAX(layers, 1), usage | VK_IMAGE_USAGE_SAMPLED_BIT};
    return lq_gpu_image_make(image, &gpu->heap, shape, error);
}

gboolean lq_shadow_atlas_make(LqShadowAtlas *atlas, LqGpuContext *gpu, const LqAtlasLayout *layout,
                              gboolean has_tints, GError **error) {
    guint layers = count_layers(layout), tint_layers = has_tints ? layers : 0;
    guint tint_size = layout->size / LQ_TINT_TEXEL;
    return make_image(&atlas->depths, gpu, layout->format, layout->size, layers,
                      VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, error) &&
           make_image(&atlas->tints, gpu, VK_FORMAT_R16G16B16A16_SFLOAT, tint_size, tint_layers,
                      VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, error) &&
           make_image(&atlas->spans, gpu, VK_FORMAT_R32G32_SFLOAT, tint_size, tint_layers,
                      VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, error);
}

void lq_shadow_atlas_clear(LqShadowAtlas *atlas) {
    lq_gpu_image_clear(&atlas->depths);
    lq_gpu_image_clear(&atlas->tints);
    lq_gpu_image_clear(&atlas->spans);
}

guint lq_shadow_atlas_get_sun_layer(guint sun, const LqSunCascade *cascade) {
    return sun * LQ_SUN_SLOTS + cascade->slot;
}

guint lq_shadow_atlas_get_cascade_layer(const LqPosedLights *lights,
                                        const LqPunctualLight *punctual) {
    LqAtlasLayout layout = lq_atlas_lay_out(LQ_ATLAS_PUNCTUALS, lights, LQ_SHADOWING_LIGHTS);
    return lq_atlas_layout_find_cell(&layout, lights->face_count + punctual->first_cascade).layer;
}
