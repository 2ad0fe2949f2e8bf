#include "targets.h"

#include "mipmaps.h"

guint lq_settings_get_supersampling(const LqRenderSettings *settings) {
    return settings->antialias ? 2 : 1;
}

static gboolean grow(LqPicture *picture, LqGpu *gpu, VkFormat format, VkExtent2D size,
                     VkImageUsageFlags usage, GError **error) {
    const LqPictureShape *old = &picture->shape;
    if (old->format == format && old->width >= size.width && old->height >= size.height)
        return TRUE;
    LqPictureShape shape = {format, MAX(old->width, size.width), MAX(old->height, size.height), 1,
                            .usage = usage};
    return lq_picture_make(picture, &gpu->heap, shape, error);
}

/* Mipmaps of a larger picture would mix in what lies beyond the frame. */
static gboolean fit_backdrop(LqTargets *targets, LqGpu *gpu, GError **error) {
    VkExtent2D size = targets->samples;
    const LqPictureShape *old = &targets->backdrop.shape;
    LqPictureShape shape = {VK_FORMAT_R16G16B16A16_SFLOAT, size.width, size.height,
                            lq_mipmaps_count(size.width, size.height),
                            .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                     VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    return (old->width == size.width && old->height == size.height) ||
           lq_picture_make(&targets->backdrop, &gpu->heap, shape, error);
}

static gsize measure_image(const LqRenderSettings *settings) {
    return (gsize)settings->width * settings->height * 4 * (settings->bits / 8);
}

gboolean lq_targets_fit(LqTargets *targets, LqGpu *gpu, const LqRenderSettings *settings,
                        gboolean needs_backdrop, GError **error) {
    guint factor = lq_settings_get_supersampling(settings);
    targets->pixels = (VkExtent2D){settings->width, settings->height};
    targets->samples = (VkExtent2D){settings->width * factor, settings->height * factor};
    gboolean is_deep = settings->bits == 16;
    VkFormat color = is_deep ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R16G16B16A16_SFLOAT;
    VkFormat codes = is_deep ? VK_FORMAT_R16G16B16A16_UINT : VK_FORMAT_R8G8B8A8_UINT;
    VkImageUsageFlags copied =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    gboolean ok = grow(&targets->color, gpu, color, targets->samples,
                       copied | VK_IMAGE_USAGE_SAMPLED_BIT, error) &&
                  grow(&targets->depth, gpu, VK_FORMAT_D32_SFLOAT, targets->samples,
                       VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, error) &&
                  grow(&targets->codes, gpu, codes, targets->pixels, copied, error) &&
                  (!needs_backdrop || fit_backdrop(targets, gpu, error)) &&
                  lq_buffer_reserve(&targets->readback, &gpu->heap, measure_image(settings),
                                    VK_BUFFER_USAGE_TRANSFER_DST_BIT, LQ_PLACE_READBACK, error);
    if (!ok)
        lq_targets_clear(targets);
    return ok;
}

void lq_targets_clear(LqTargets *targets) {
    lq_picture_clear(&targets->color);
    lq_picture_clear(&targets->depth);
    lq_picture_clear(&targets->backdrop);
    lq_picture_clear(&targets->codes);
    lq_buffer_clear(&targets->readback);
}

static VkOffset3D get_level_end(VkExtent2D size, guint level) {
    return (VkOffset3D){(int32_t)MAX(size.width >> level, 1), (int32_t)MAX(size.height >> level, 1),
                        1};
}

/* Fills a level of the backdrop from the one before, or level 0 from `color`. */
static void fill_backdrop_level(const LqTargets *targets, VkCommandBuffer commands, guint level) {
    const LqPicture *from = level == 0 ? &targets->color : &targets->backdrop;
    guint from_level = level == 0 ? 0 : level - 1;
    VkImageBlit blit = {
        .srcSubresource = lq_color_level(from_level),
        .srcOffsets = {{0}, get_level_end(targets->samples, from_level)},
        .dstSubresource = lq_color_level(level),
        .dstOffsets = {{0}, get_level_end(targets->samples, level)},
    };
    vkCmdBlitImage(commands, from->vk, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, targets->backdrop.vk,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit,
                   level == 0 ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
    lq_picture_prepare_level(&targets->backdrop, commands, level, LQ_USE_COPY_TO, LQ_USE_COPY_FROM);
}

void lq_targets_capture_backdrop(LqTargets *targets, const LqGpu *gpu) {
    lq_picture_prepare(&targets->color, gpu->commands, LQ_USE_COPY_FROM);
    lq_picture_discard(&targets->backdrop, gpu->commands, LQ_USE_COPY_TO);
    for (guint level = 0; level < targets->backdrop.shape.levels; level++)
        fill_backdrop_level(targets, gpu->commands, level);
    targets->backdrop.use = LQ_USE_COPY_FROM;
    lq_picture_prepare(&targets->backdrop, gpu->commands, LQ_USE_SAMPLE);
}

void lq_targets_read_back(LqTargets *targets, const LqGpu *gpu) {
    VkBufferImageCopy copy = {.imageSubresource = lq_color_level(0),
                              .imageExtent = {targets->pixels.width, targets->pixels.height, 1}};
    lq_picture_prepare(&targets->codes, gpu->commands, LQ_USE_COPY_FROM);
    vkCmdCopyImageToBuffer(gpu->commands, targets->codes.vk, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           targets->readback.vk, 1, &copy);
}

LqImage *lq_targets_dup_image(const LqTargets *targets, const LqRenderSettings *settings) {
    LqImage *image =
        lq_image_new(settings->width, settings->height, settings->bits, settings->transparent);
    memcpy(image->pixels, targets->readback.allocation.mapped, measure_image(settings));
    return image;
}

guint64 lq_targets_measure(const LqRenderSettings *settings, gboolean needs_backdrop) {
    guint64 factor = lq_settings_get_supersampling(settings);
    guint64 samples = factor * factor * settings->width * settings->height;
    guint64 color = settings->bits, depth = 4, backdrop = needs_backdrop ? 11 : 0; /* bytes each */
    return samples * (color + depth + backdrop) + 2 * measure_image(settings);
}
