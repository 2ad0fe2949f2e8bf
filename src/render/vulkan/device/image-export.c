#include "image-export.h"

#include <unistd.h>

#define HANDLE_TYPE VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT

/* Drivers choose a tiling by usage, and OpenGL assumes that a texture has all of these. */
#define USAGE                                                                                      \
    (VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |                           \
     VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)

static gboolean bind_memory(LqImageExport *export, GError **error) {
    const LqVulkanDevice *device = export->device;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device->vk, export->image.vk, &needs);
    export->size = needs.size;
    VkMemoryDedicatedAllocateInfo dedicated = {VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                               .image = export->image.vk};
    VkExportMemoryAllocateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                           &dedicated, HANDLE_TYPE};
    VkMemoryAllocateInfo info = {
        VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exported, needs.size,
        lq_memory_find_type(device, needs.memoryTypeBits, LQ_MEMORY_TARGET)};
    return LQ_VK(device, error, vkAllocateMemory, device->vk, &info, NULL, &export->memory) &&
           LQ_VK(device, error, vkBindImageMemory, device->vk, export->image.vk, export->memory, 0);
}

gboolean lq_image_export_make(LqImageExport *export, const LqVulkanDevice *device, VkExtent2D size,
                              GError **error) {
    LqGpuImageShape shape = {VK_FORMAT_R8G8B8A8_UNORM, size.width, size.height, 1, .usage = USAGE};
    *export = (LqImageExport){device, {device->vk, shape}};
    VkExternalMemoryImageCreateInfo external = {VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO,
                                                .handleTypes = HANDLE_TYPE};
    VkImageCreateInfo info = lq_gpu_image_describe(shape);
    info.pNext = &external;
    return LQ_VK(device, error, vkCreateImage, device->vk, &info, NULL, &export->image.vk) &&
           bind_memory(export, error);
}

void lq_image_export_clear(LqImageExport *export) {
    lq_gpu_image_clear(&export->image);
    if (export->memory)
        vkFreeMemory(export->device->vk, export->memory, NULL);
    *export = (LqImageExport){0};
}

static void record_copy(LqImageExport *export, LqGpuImage *output, VkCommandBuffer commands) {
    LqGpuImage *image = &export->image;
    VkImageCopy copy = {.srcSubresource = lq_color_level(0),
                        .dstSubresource = lq_color_level(0),
                        .extent = {image->shape.width, image->shape.height, 1}};
    lq_gpu_image_transition(output, commands, LQ_IMAGE_USE_COPY_FROM);
    lq_gpu_image_discard(image, commands, LQ_IMAGE_USE_COPY_TO);
    vkCmdCopyImage(commands, output->vk, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image->vk,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    lq_gpu_image_release(image, commands, export->device->queue_family);
}

LqSharedImage *lq_image_export_finish(LqImageExport *export, LqGpuContext *gpu, LqGpuImage *output,
                                      GError **error) {
    if (!lq_gpu_begin(gpu, error))
        return NULL;
    record_copy(export, output, gpu->commands);
    if (!lq_gpu_finish(gpu, error))
        return NULL;
    const LqVulkanDevice *device = export->device;
    const LqGpuImageShape *shape = &export->image.shape;
    LqSharedImage image = {-1, export->size, shape->width, shape->height};
    VkMemoryGetFdInfoKHR info = {VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, NULL, export->memory,
                                 HANDLE_TYPE};
    PFN_vkGetMemoryFdKHR get_descriptor =
        (PFN_vkGetMemoryFdKHR)vkGetDeviceProcAddr(device->vk, "vkGetMemoryFdKHR");
    if (!LQ_VK(device, error, get_descriptor, device->vk, &info, &image.descriptor))
        return NULL;
    return g_memdup2(&image, sizeof image);
}

void lq_shared_image_free(LqSharedImage *image) {
    if (image->descriptor >= 0)
        close(image->descriptor);
    g_free(image);
}
