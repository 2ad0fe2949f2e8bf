#include "resources.h"

gboolean lq_buffer_reserve(LqBuffer *buffer, LqHeap *heap, VkDeviceSize size,
                           VkBufferUsageFlags usage, LqMemoryUsage memory_usage, GError **error) {
    if (size <= buffer->size)
        return TRUE;
    lq_buffer_clear(buffer);
    const LqVulkanDevice *device = heap->device;
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    buffer->device = device->vk;
    if (!lq_memory_check_size(device, size, error) ||
        !LQ_VK(device, error, vkCreateBuffer, device->vk, &info, NULL, &buffer->vk))
        return FALSE;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->vk, buffer->vk, &needs);
    if (!lq_heap_allocate(heap, needs, memory_usage, &buffer->allocation, error) ||
        !LQ_VK(device, error, vkBindBufferMemory, device->vk, buffer->vk, buffer->allocation.memory,
               buffer->allocation.offset))
        return FALSE;
    buffer->size = size;
    return TRUE;
}

void lq_buffer_clear(LqBuffer *buffer) {
    if (buffer->vk)
        vkDestroyBuffer(buffer->device, buffer->vk, NULL);
    lq_allocation_clear(&buffer->allocation);
    *buffer = (LqBuffer){0};
}

static VkImageSubresourceRange get_range(const LqGpuImageShape *shape) {
    gboolean is_depth = (shape->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    return (VkImageSubresourceRange){
        .aspectMask = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
        .levelCount = shape->levels,
        .layerCount = MAX(shape->layers, 1),
    };
}

static gboolean create_view(const LqGpuImage *image, const LqVulkanDevice *device,
                            VkImageViewType type, VkImageSubresourceRange range, VkImageView *out,
                            GError **error) {
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->vk,
        .viewType = type,
        .format = image->shape.format,
        .subresourceRange = range,
    };
    return LQ_VK(device, error, vkCreateImageView, device->vk, &info, NULL, out);
}

static gboolean create_layer_views(LqGpuImage *image, const LqVulkanDevice *device,
                                   GError **error) {
    VkImageSubresourceRange range = get_range(&image->shape);
    image->layer_views = g_new0(VkImageView, range.layerCount);
    for (guint i = 0; i < range.layerCount; i++)
        if (!create_view(image, device, VK_IMAGE_VIEW_TYPE_2D,
                         (VkImageSubresourceRange){range.aspectMask, 0, 1, i, 1},
                         &image->layer_views[i], error))
            return FALSE;
    return TRUE;
}

VkImageCreateInfo lq_gpu_image_describe(LqGpuImageShape shape) {
    return (VkImageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = shape.format,
        .extent = {shape.width, shape.height, 1},
        .mipLevels = shape.levels,
        .arrayLayers = MAX(shape.layers, 1),
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = shape.usage,
    };
}

gboolean lq_gpu_image_make(LqGpuImage *image, LqHeap *heap, LqGpuImageShape shape, GError **error) {
    const LqVulkanDevice *device = heap->device;
    lq_gpu_image_clear(image);
    *image = (LqGpuImage){.device = device->vk, .shape = shape};
    VkImageCreateInfo info = lq_gpu_image_describe(shape);
    if (!LQ_VK(device, error, vkCreateImage, device->vk, &info, NULL, &image->vk))
        return FALSE;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device->vk, image->vk, &needs);
    const VkImageUsageFlags texture = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    LqMemoryUsage memory_usage = shape.usage == texture ? LQ_MEMORY_DEVICE : LQ_MEMORY_TARGET;
    const VkImageUsageFlags drawn =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    VkImageViewType type = shape.layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    return lq_heap_allocate(heap, needs, memory_usage, &image->allocation, error) &&
           LQ_VK(device, error, vkBindImageMemory, device->vk, image->vk, image->allocation.memory,
                 image->allocation.offset) &&
           create_view(image, device, type, get_range(&shape), &image->view, error) &&
           (!(shape.usage & drawn) || create_layer_views(image, device, error));
}

void lq_gpu_image_clear(LqGpuImage *image) {
    for (guint i = 0; image->layer_views && i < get_range(&image->shape).layerCount; i++)
        vkDestroyImageView(image->device, image->layer_views[i], NULL);
    g_free(image->layer_views);
    if (image->vk) {
        vkDestroyImageView(image->device, image->view, NULL);
        vkDestroyImage(image->device, image->vk, NULL);
    }
    lq_allocation_clear(&image->allocation);
    *image = (LqGpuImage){0};
}

typedef struct {
    VkImageLayout layout;
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 accesses;
    uint32_t family; /* of queues; it counts only where the two uses differ in it */
} Use;

#define DEPTH_TESTS                                                                                \
    (VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT)

static const Use uses[] = {
    [LQ_IMAGE_USE_NONE] = {VK_IMAGE_LAYOUT_UNDEFINED},
    [LQ_IMAGE_USE_COPY_FROM] = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                VK_ACCESS_2_TRANSFER_READ_BIT},
    [LQ_IMAGE_USE_COPY_TO] = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                              VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT},
    [LQ_IMAGE_USE_SAMPLE] = {VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL,
                             VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT | DEPTH_TESTS,
                             VK_ACCESS_2_SHADER_READ_BIT |
                                 VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT},
    [LQ_IMAGE_USE_COLOR] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                            VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                            VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT |
                                VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT},
    [LQ_IMAGE_USE_DEPTH] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, DEPTH_TESTS,
                            VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                                VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
};

static void record_barrier(const LqGpuImage *image, VkCommandBuffer commands,
                           VkImageSubresourceRange range, Use from, Use to) {
    VkImageMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = from.stages,
        .srcAccessMask = from.accesses,
        .dstStageMask = to.stages,
        .dstAccessMask = to.accesses,
        .oldLayout = from.layout,
        .newLayout = to.layout,
        .srcQueueFamilyIndex = from.family == to.family ? VK_QUEUE_FAMILY_IGNORED : from.family,
        .dstQueueFamilyIndex = from.family == to.family ? VK_QUEUE_FAMILY_IGNORED : to.family,
        .image = image->vk,
        .subresourceRange = range,
    };
    VkDependencyInfo dependency = {VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1,
                                   .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

void lq_gpu_image_transition(LqGpuImage *image, VkCommandBuffer commands, LqImageUse use) {
    if (use == LQ_IMAGE_USE_SAMPLE && image->use == use)
        return;
    record_barrier(image, commands, get_range(&image->shape), uses[image->use], uses[use]);
    image->use = use;
}

void lq_gpu_image_discard(LqGpuImage *image, VkCommandBuffer commands, LqImageUse use) {
    Use from = uses[image->use];
    from.layout = VK_IMAGE_LAYOUT_UNDEFINED;
    record_barrier(image, commands, get_range(&image->shape), from, uses[use]);
    image->use = use;
}

void lq_gpu_image_release(const LqGpuImage *image, VkCommandBuffer commands, uint32_t family) {
    Use from = uses[image->use];
    from.family = family;
    record_barrier(image, commands, get_range(&image->shape), from,
                   (Use){VK_IMAGE_LAYOUT_GENERAL, .family = VK_QUEUE_FAMILY_EXTERNAL});
}

void lq_gpu_image_transition_level(const LqGpuImage *image, VkCommandBuffer commands, guint level,
                                   LqImageUse from, LqImageUse to) {
    VkImageSubresourceRange range = get_range(&image->shape);
    range.baseMipLevel = level;
    range.levelCount = 1;
    record_barrier(image, commands, range, uses[from], uses[to]);
}

VkImageLayout lq_gpu_image_get_layout(const LqGpuImage *image) {
    return uses[image->use].layout;
}

VkImageSubresourceLayers lq_color_level(guint level) {
    return (VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1};
}
