#include "device-limits.h"

#include "base/size-text.h"
#include "vulkan/draw/render-targets.h"
#include "vulkan/draw/shadow-maps.h"

static gboolean check_size(const LqVulkanDevice *device, const char *name, guint64 size,
                           GError **error) {
    if (lq_memory_check_size(device, size, error))
        return TRUE;
    g_prefix_error(error, "%s: ", name);
    return FALSE;
}

static gboolean check_image(const LqVulkanDevice *device, const char *name, guint width,
                            guint height, guint64 size, GError **error) {
    if (MAX(width, height) > device->max_image_size)
        return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                       _("%s is %ux%u, but %s takes at most %u texels a side. Scale it down"), name,
                       width, height, device->base.name, device->max_image_size);
    return check_size(device, name, size, error);
}

static gboolean check_uploads(const LqVulkanDevice *device, const LqScene *scene, GError **error) {
    LQ_EACH (image, scene->images) {
        guint64 size = (guint64)image->width * image->height * (image->bits == 16 ? 8 : 4);
        if (!check_image(device, image->name, image->width, image->height, size + size / 3, error))
            return FALSE;
    }
    const LqPanorama *panorama = scene->environment.panorama;
    return (!panorama || check_image(device, _("The panorama"), panorama->width, panorama->height,
                                     lq_sky_measure(panorama), error)) &&
           check_size(device, _("The largest mesh"), lq_meshes_measure_largest(scene), error);
}

gboolean lq_device_check_scene(const LqVulkanDevice *device, const LqScene *scene, GError **error) {
    g_autoptr(LqPosedLights) lights = lq_posed_lights_new(scene->world);
    if (lights->suns.count > LQ_MAX_SUNS)
        return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                       _("The scene has %u directional lights; the limit is %d"),
                       lights->suns.count, LQ_MAX_SUNS);
    if (lights->punctuals.count > LQ_MAX_PUNCTUALS)
        return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                       _("The scene has %u point and spot lights; the limit is %d"),
                       lights->punctuals.count, LQ_MAX_PUNCTUALS);
    return check_uploads(device, scene, error);
}

static gboolean can_use_floats(const LqVulkanDevice *device, VkFormatFeatureFlags use) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(device->physical, VK_FORMAT_R32G32B32A32_SFLOAT,
                                        &properties);
    use |= VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
    return (properties.optimalTilingFeatures & use) == use;
}

gboolean lq_device_check_settings(const LqVulkanDevice *device, const LqRenderSettings *settings,
                                  GError **error) {
    guint largest = device->max_image_size / lq_settings_get_supersampling(settings);
    if (MAX(settings->width, settings->height) > largest)
        return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                       _("%ux%u is too large: %s draws at most %u pixels a side, and half of that "
                         "with anti-aliasing"),
                       settings->width, settings->height, device->base.name,
                       device->max_image_size);
    if (settings->profile == LQ_PROFILE_CONVERGED &&
        !can_use_floats(device, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT))
        return lq_fail(error, LQ_ERROR_UNSUPPORTED, _("%s cannot draw the converged profile"),
                       device->base.name);
    if (settings->bits == 16 && !can_use_floats(device, 0))
        return lq_fail(error, LQ_ERROR_UNSUPPORTED, _("%s cannot draw 16-bit images"),
                       device->base.name);
    return check_size(device, _("The image"), lq_render_targets_measure_largest(settings), error);
}

static guint64 measure_job(const LqScene *scene, const LqRenderSettings *settings) {
    g_autoptr(LqPosedLights) lights = lq_posed_lights_new(scene->world);
    const LqPanorama *panorama = scene->environment.panorama;
    LqTranslucency translucency = lq_scene_get_translucency(scene);
    return lq_meshes_measure(scene) + lq_texture_cache_estimate_memory(scene, LQ_TEXTURES_ALL) +
           (panorama ? lq_sky_measure(panorama) : 0) +
           lq_shadow_maps_measure(lights, lq_settings_get_shadowing(settings),
                                  translucency != LQ_TRANSLUCENCY_NONE) +
           lq_render_targets_measure(settings, translucency);
}

/* A software device names a heap of some round size, but takes from all of the machine's memory. */
static guint64 get_capacity(const LqVulkanDevice *device) {
    return device->base.is_software ? lq_machine_get_memory() : device->memory_size;
}

gboolean lq_rasterizer_check_job(const LqDevice *base, const LqScene *scene,
                                 const LqRenderSettings *settings, guint64 *bytes, GError **error) {
    const LqVulkanDevice *device = (const LqVulkanDevice *)base;
    *bytes = measure_job(scene, settings);
    if (!lq_device_check_settings(device, settings, error) ||
        !lq_device_check_scene(device, scene, error))
        return FALSE;
    if (*bytes <= get_capacity(device))
        return TRUE;
    g_auto(LqSizeTexts) sizes =
        lq_size_texts_make(*bytes, get_capacity(device), G_FORMAT_SIZE_DEFAULT);
    return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                   _("This takes about %s, but %s has %s. Choose a smaller image or smaller "
                     "textures, or turn anti-aliasing off"),
                   sizes.size, device->base.name, sizes.limit);
}
