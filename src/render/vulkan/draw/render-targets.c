#include "render-targets.h"

#include "texture/mipmaps.h"

#define DRAWN_AND_COPIED (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT)
#define DEPTH_USAGE                                                                                \
    (VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |                    \
     VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)

guint lq_settings_get_supersampling(const LqRenderSettings *settings) {
    return settings->antialias && settings->profile == LQ_PROFILE_RASTER ? 2 : 1;
}

static gboolean is_converged(const LqRenderSettings *settings) {
    return settings->profile == LQ_PROFILE_CONVERGED;
}

static guint count_layers(const LqRenderSettings *settings) {
    return is_converged(settings) ? LQ_SAMPLE_LAYER_COUNT : LQ_RASTER_LAYER_COUNT;
}

/* Bytes a channel. */
static guint get_color_size(const LqRenderSettings *settings) {
    return settings->bits == 16 || is_converged(settings) ? 4 : 2;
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

/* Mipmaps of a larger image would mix in what lies beyond the frame. */
static gboolean fit_backdrop(LqRenderTargets *targets, LqGpuContext *gpu, gboolean is_needed,
                             GError **error) {
    VkExtent2D size = is_needed ? targets->samples : (VkExtent2D){1, 1};
    const LqGpuImageShape *old = &targets->backdrop.shape;
    LqGpuImageShape shape = {get_float_format(targets->layers == LQ_SAMPLE_LAYER_COUNT ? 4 : 2),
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

static gboolean fit_depth(const LqRenderTargets *targets, LqGpuContext *gpu, LqGpuImage *image,
                          gboolean is_needed, GError **error) {
    VkExtent2D size = is_needed ? targets->samples : (VkExtent2D){1, 1};
    LqGpuImageShape shape = {VK_FORMAT_D32_SFLOAT, size.width, size.height, 1,
                             .usage = DEPTH_USAGE};
    return grow(image, gpu, shape, error);
}

static VkFormat get_output_format(const LqRenderSettings *settings) {
    if (is_converged(settings))
        return VK_FORMAT_R32G32B32A32_SFLOAT;
    return settings->bits == 16 ? VK_FORMAT_R16G16B16A16_UINT : VK_FORMAT_R8G8B8A8_UINT;
}

static gsize measure_output(const LqRenderSettings *settings) {
    gsize each =
        is_converged(settings) ? LQ_SAMPLE_LAYER_COUNT * sizeof(float) : settings->bits / 8;
    return (gsize)settings->width * settings->height * 4 * each;
}

gboolean lq_render_targets_fit(LqRenderTargets *targets, LqGpuContext *gpu,
                               const LqRenderSettings *settings, LqTranslucency translucency,
                               GError **error) {
    guint factor = lq_settings_get_supersampling(settings);
    targets->pixels = (VkExtent2D){settings->width, settings->height};
    targets->samples = (VkExtent2D){settings->width * factor, settings->height * factor};
    targets->layers = count_layers(settings);
    LqGpuImageShape color = {get_float_format(get_color_size(settings)),
                             targets->samples.width,
                             targets->samples.height,
                             1,
                             targets->layers,
                             DRAWN_AND_COPIED | VK_IMAGE_USAGE_SAMPLED_BIT};
    LqGpuImageShape output = {get_output_format(settings),
                              settings->width,
                              settings->height,
                              1,
                              is_converged(settings) ? LQ_SAMPLE_LAYER_COUNT : 1,
                              DRAWN_AND_COPIED};
    gboolean peels = translucency >= LQ_TRANSLUCENCY_BLENDED;
    gboolean has_glass = translucency >= LQ_TRANSLUCENCY_GLASS;
    gboolean ok = grow(&targets->color, gpu, color, error) &&
                  fit_depth(targets, gpu, &targets->solid_depth, TRUE, error) &&
                  fit_depth(targets, gpu, &targets->layer_depth, peels, error) &&
                  fit_depth(targets, gpu, &targets->peeled_depth, peels, error) &&
                  fit_depth(targets, gpu, &targets->glass_depth, has_glass, error) &&
                  fit_backdrop(targets, gpu, has_glass, error) &&
                  grow(&targets->output, gpu, output, error) &&
                  lq_buffer_reserve(&targets->readback, &gpu->heap, measure_output(settings),
                                    VK_BUFFER_USAGE_TRANSFER_DST_BIT, LQ_MEMORY_READBACK, error);
    if (!ok)
        lq_render_targets_clear(targets);
    return ok;
}

void lq_render_targets_clear(LqRenderTargets *targets) {
    lq_gpu_image_clear(&targets->color);
    lq_gpu_image_clear(&targets->solid_depth);
    lq_gpu_image_clear(&targets->layer_depth);
    lq_gpu_image_clear(&targets->peeled_depth);
    lq_gpu_image_clear(&targets->glass_depth);
    lq_gpu_image_clear(&targets->backdrop);
    lq_gpu_image_clear(&targets->output);
    lq_buffer_clear(&targets->readback);
}

void lq_render_targets_copy_depth(const LqRenderTargets *targets, const LqGpuContext *gpu,
                                  LqGpuImage *from, LqGpuImage *to) {
    const VkImageSubresourceLayers layer = {VK_IMAGE_ASPECT_DEPTH_BIT, .layerCount = 1};
    VkImageCopy copy = {.srcSubresource = layer,
                        .dstSubresource = layer,
                        .extent = {targets->samples.width, targets->samples.height, 1}};
    lq_gpu_image_transition(from, gpu->commands, LQ_IMAGE_USE_COPY_FROM);
    lq_gpu_image_discard(to, gpu->commands, LQ_IMAGE_USE_COPY_TO);
    vkCmdCopyImage(gpu->commands, from->vk, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to->vk,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    lq_gpu_image_transition(from, gpu->commands, LQ_IMAGE_USE_SAMPLE);
    lq_gpu_image_transition(to, gpu->commands, LQ_IMAGE_USE_SAMPLE);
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

const void *lq_render_targets_read_back(LqRenderTargets *targets, LqGpuContext *gpu,
                                        GError **error) {
    VkBufferImageCopy copy = {
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = targets->output.shape.layers},
        .imageExtent = {targets->pixels.width, targets->pixels.height, 1}};
    if (!lq_gpu_begin(gpu, error))
        return NULL;
    lq_gpu_image_transition(&targets->output, gpu->commands, LQ_IMAGE_USE_COPY_FROM);
    vkCmdCopyImageToBuffer(gpu->commands, targets->output.vk, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           targets->readback.vk, 1, &copy);
    return lq_gpu_finish(gpu, error) ? targets->readback.allocation.mapped : NULL;
}

static guint64 count_samples(const LqRenderSettings *settings) {
    guint64 factor = lq_settings_get_supersampling(settings);
    return factor * factor * settings->width * settings->height;
}

guint64 lq_render_targets_measure_largest(const LqRenderSettings *settings) {
    return count_samples(settings) * 4 * get_color_size(settings) * count_layers(settings);
}

guint64 lq_render_targets_measure(const LqRenderSettings *settings, LqTranslucency translucency) {
    guint64 color = lq_render_targets_measure_largest(settings);
    guint64 depth = count_samples(settings) * sizeof(float);
    guint64 peeling = translucency >= LQ_TRANSLUCENCY_BLENDED ? 2 * depth : 0;
    guint64 glass = translucency >= LQ_TRANSLUCENCY_GLASS ? depth + color + color / 3 : 0;
    guint64 result =
        is_converged(settings) ? lq_film_estimate_memory(settings) : measure_output(settings);
    return color + depth + peeling + glass + 2 * measure_output(settings) + result;
}
