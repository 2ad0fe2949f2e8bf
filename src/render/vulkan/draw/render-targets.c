#include "render-targets.h"

#include "texture/mipmaps.h"

#define DRAWN_AND_COPIED (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT)

guint lq_settings_get_supersampling(const LqRenderSettings *settings) {
    return settings->antialias && settings->profile == LQ_PROFILE_RASTER ? 2 : 1;
}

gboolean lq_settings_allow_swatches(const LqRenderSettings *settings) {
    return settings->profile == LQ_PROFILE_RASTER && settings->bits == 8;
}

static guint count_layers(const LqRenderSettings *settings) {
    return settings->profile == LQ_PROFILE_CONVERGED ? LQ_SAMPLE_LAYER_COUNT : 1;
}

/* Bytes a channel. */
static guint get_color_size(const LqRenderSettings *settings) {
    return settings->bits == 16 || count_layers(settings) > 1 ? 4 : 2;
}

static VkFormat get_float_format(guint channel_size) {
    return channel_size == 4 ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R16G16B16A16_SFLOAT;
}

static gboolean holds(const LqGpuImage *image, LqGpuImageShape shape) {
    const LqGpuImageShape *old = &image->shape;
    return old->format == shape.format && old->layers == shape.layers &&
           old->width >= shape.width && old->height >= shape.height;
}

static gboolean grow(LqGpuImage *image, LqGpuContext *gpu, LqGpuImageShape shape, GError **error) {
    if (holds(image, shape))
        return TRUE;
    if (image->shape.layers == shape.layers) {
        shape.width = MAX(image->shape.width, shape.width);
        shape.height = MAX(image->shape.height, shape.height);
    }
    return lq_gpu_image_make(image, &gpu->heap, shape, error);
}

static void drop_layer_views(LqRenderTargets *targets) {
    for (guint i = 0; i < LQ_SAMPLE_LAYER_COUNT; i++)
        if (targets->layer_views[i])
            vkDestroyImageView(targets->color.device, targets->layer_views[i], NULL);
    memset(targets->layer_views, 0, sizeof targets->layer_views);
}

static gboolean fit_color(LqRenderTargets *targets, LqGpuContext *gpu, VkFormat format,
                          GError **error) {
    LqGpuImageShape shape = {
        format, targets->samples.width, targets->samples.height,
        1,      targets->layers,        DRAWN_AND_COPIED | VK_IMAGE_USAGE_SAMPLED_BIT};
    if (holds(&targets->color, shape))
        return TRUE;
    drop_layer_views(targets);
    gboolean ok = grow(&targets->color, gpu, shape, error);
    for (guint i = 0; ok && i < targets->layers; i++)
        ok = lq_gpu_image_view_layer(&targets->color, gpu->device, i, &targets->layer_views[i],
                                     error);
    return ok;
}

/* Mipmaps of a larger image would mix in what lies beyond the frame. With no glass it is only
 * there to be bound. */
static gboolean fit_backdrop(LqRenderTargets *targets, LqGpuContext *gpu, gboolean is_needed,
                             GError **error) {
    VkExtent2D size = is_needed ? targets->samples : (VkExtent2D){1, 1};
    const LqGpuImageShape *old = &targets->backdrop.shape;
    LqGpuImageShape shape = {get_float_format(targets->layers > 1 ? 4 : 2),
                             size.width,
                             size.height,
                             lq_mipmaps_count(size.width, size.height),
                             targets->layers,
                             VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                 VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    return (old->width == size.width && old->height == size.height &&
            old->layers == shape.layers) ||
           lq_gpu_image_make(&targets->backdrop, &gpu->heap, shape, error);
}

/* One that is not needed is a single texel, only there to be bound. */
static gboolean fit_optional(LqGpuImage *image, LqGpuContext *gpu, VkExtent2D samples,
                             gboolean is_needed, VkFormat format, VkImageUsageFlags usage,
                             GError **error) {
    VkExtent2D size = is_needed ? samples : (VkExtent2D){1, 1};
    LqGpuImageShape shape = {format, size.width, size.height, 1,
                             .usage = usage | VK_IMAGE_USAGE_SAMPLED_BIT};
    return grow(image, gpu, shape, error);
}

static gsize measure_readback(const LqRenderSettings *settings) {
    gsize each =
        count_layers(settings) > 1 ? LQ_SAMPLE_LAYER_COUNT * sizeof(float) : settings->bits / 8;
    return (gsize)settings->width * settings->height * 4 * each;
}

gboolean lq_render_targets_fit(LqRenderTargets *targets, LqGpuContext *gpu,
                               const LqRenderSettings *settings, gboolean needs_backdrop,
                               GError **error) {
    guint factor = lq_settings_get_supersampling(settings);
    targets->pixels = (VkExtent2D){settings->width, settings->height};
    targets->samples = (VkExtent2D){settings->width * factor, settings->height * factor};
    targets->layers = count_layers(settings);
    LqGpuImageShape depth = {
        VK_FORMAT_D32_SFLOAT, targets->samples.width, targets->samples.height, 1,
        .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    LqGpuImageShape output = {settings->bits == 16 ? VK_FORMAT_R16G16B16A16_UINT
                                                   : VK_FORMAT_R8G8B8A8_UINT,
                              settings->width, settings->height, 1, .usage = DRAWN_AND_COPIED};
    gboolean ok =
        fit_color(targets, gpu, get_float_format(get_color_size(settings)), error) &&
        grow(&targets->depth, gpu, depth, error) &&
        fit_optional(&targets->opaque_depth, gpu, targets->samples, settings->shadows, depth.format,
                     VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                     error) &&
        (targets->layers > 1 || grow(&targets->output, gpu, output, error)) &&
        fit_optional(&targets->swatches, gpu, targets->samples,
                     lq_settings_allow_swatches(settings), VK_FORMAT_R32G32B32A32_UINT,
                     VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, error) &&
        fit_backdrop(targets, gpu, needs_backdrop, error) &&
        lq_buffer_reserve(&targets->readback, &gpu->heap, measure_readback(settings),
                          VK_BUFFER_USAGE_TRANSFER_DST_BIT, LQ_MEMORY_READBACK, error);
    if (!ok)
        lq_render_targets_clear(targets);
    return ok;
}

void lq_render_targets_clear(LqRenderTargets *targets) {
    drop_layer_views(targets);
    lq_gpu_image_clear(&targets->color);
    lq_gpu_image_clear(&targets->depth);
    lq_gpu_image_clear(&targets->opaque_depth);
    lq_gpu_image_clear(&targets->swatches);
    lq_gpu_image_clear(&targets->backdrop);
    lq_gpu_image_clear(&targets->output);
    lq_buffer_clear(&targets->readback);
    lq_buffer_clear(&targets->depths);
}

void lq_render_targets_capture_depth(LqRenderTargets *targets, const LqGpuContext *gpu) {
    const VkImageSubresourceLayers layer = {VK_IMAGE_ASPECT_DEPTH_BIT, .layerCount = 1};
    VkImageCopy copy = {.srcSubresource = layer,
                        .dstSubresource = layer,
                        .extent = {targets->samples.width, targets->samples.height, 1}};
    lq_gpu_image_transition(&targets->depth, gpu->commands, LQ_IMAGE_USE_COPY_FROM);
    lq_gpu_image_discard(&targets->opaque_depth, gpu->commands, LQ_IMAGE_USE_COPY_TO);
    vkCmdCopyImage(gpu->commands, targets->depth.vk, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                   targets->opaque_depth.vk, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    lq_gpu_image_transition(&targets->depth, gpu->commands, LQ_IMAGE_USE_DEPTH);
    lq_gpu_image_transition(&targets->opaque_depth, gpu->commands, LQ_IMAGE_USE_DEPTH);
}

static VkImageSubresourceLayers get_layers(const LqRenderTargets *targets, guint level) {
    return (VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, level, 0, targets->layers};
}

static VkOffset3D get_level_end(VkExtent2D size, guint level) {
    return (VkOffset3D){(int32_t)MAX(size.width >> level, 1), (int32_t)MAX(size.height >> level, 1),
                        1};
}

/* Fills a level of the backdrop from the one before, or level 0 from `color`. */
static void fill_backdrop_level(const LqRenderTargets *targets, VkCommandBuffer commands,
                                guint level) {
    const LqGpuImage *from = level == 0 ? &targets->color : &targets->backdrop;
    guint from_level = level == 0 ? 0 : level - 1;
    VkImageBlit blit = {
        .srcSubresource = get_layers(targets, from_level),
        .srcOffsets = {{0}, get_level_end(targets->samples, from_level)},
        .dstSubresource = get_layers(targets, level),
        .dstOffsets = {{0}, get_level_end(targets->samples, level)},
    };
    vkCmdBlitImage(commands, from->vk, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, targets->backdrop.vk,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit,
                   level == 0 ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
    lq_gpu_image_transition_level(&targets->backdrop, commands, level, LQ_IMAGE_USE_COPY_TO,
                                  LQ_IMAGE_USE_COPY_FROM);
}

void lq_render_targets_capture_backdrop(LqRenderTargets *targets, const LqGpuContext *gpu) {
    lq_gpu_image_transition(&targets->color, gpu->commands, LQ_IMAGE_USE_COPY_FROM);
    lq_gpu_image_discard(&targets->backdrop, gpu->commands, LQ_IMAGE_USE_COPY_TO);
    for (guint level = 0; level < targets->backdrop.shape.levels; level++)
        fill_backdrop_level(targets, gpu->commands, level);
    targets->backdrop.use = LQ_IMAGE_USE_COPY_FROM;
    lq_gpu_image_transition(&targets->backdrop, gpu->commands, LQ_IMAGE_USE_SAMPLE);
}

void lq_render_targets_read_back(LqRenderTargets *targets, const LqGpuContext *gpu) {
    VkBufferImageCopy copy = {.imageSubresource = get_layers(targets, 0),
                              .imageExtent = {targets->pixels.width, targets->pixels.height, 1}};
    LqGpuImage *result = targets->layers > 1 ? &targets->color : &targets->output;
    lq_gpu_image_transition(result, gpu->commands, LQ_IMAGE_USE_COPY_FROM);
    vkCmdCopyImageToBuffer(gpu->commands, result->vk, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           targets->readback.vk, 1, &copy);
}

const float *lq_render_targets_read_back_depths(LqRenderTargets *targets, LqGpuContext *gpu,
                                                GError **error) {
    VkExtent2D size = targets->samples;
    if (!lq_buffer_reserve(&targets->depths, &gpu->heap, sizeof(float) * size.width * size.height,
                           VK_BUFFER_USAGE_TRANSFER_DST_BIT, LQ_MEMORY_READBACK, error))
        return NULL;
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_DEPTH_BIT, .layerCount = 1},
                              .imageExtent = {size.width, size.height, 1}};
    lq_gpu_image_transition(&targets->depth, gpu->commands, LQ_IMAGE_USE_COPY_FROM);
    vkCmdCopyImageToBuffer(gpu->commands, targets->depth.vk, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           targets->depths.vk, 1, &copy);
    return targets->depths.allocation.mapped;
}

LqImage *lq_render_targets_dup_image(const LqRenderTargets *targets,
                                     const LqRenderSettings *settings) {
    LqImage *image =
        lq_image_new(settings->width, settings->height, settings->bits, settings->transparent);
    memcpy(image->pixels, targets->readback.allocation.mapped, measure_readback(settings));
    return image;
}

guint64 lq_render_targets_measure(const LqRenderSettings *settings, gboolean needs_backdrop) {
    guint64 factor = lq_settings_get_supersampling(settings);
    guint64 samples = factor * factor * settings->width * settings->height;
    guint64 color = (guint64)4 * get_color_size(settings) * count_layers(settings); /* bytes each */
    guint64 depth = settings->shadows ? 12 : 8;
    guint64 backdrop = needs_backdrop ? color + color / 3 : 0;
    guint64 sums = count_layers(settings) > 1
                       ? samples * sizeof(LqSkySums) + lq_film_estimate_memory(settings)
                       : measure_readback(settings);
    guint64 swatch = lq_settings_allow_swatches(settings) ? 16 : 0;
    return samples * (color + depth + swatch + backdrop) + measure_readback(settings) + sums;
}
