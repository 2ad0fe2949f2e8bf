#include "image-export.h"

#include <unistd.h>

#define HANDLE_TYPE VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT
#define SEMAPHORE_TYPE VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT
#define FORMAT VK_FORMAT_R8G8B8A8_UNORM

/* Drivers choose a tiling by usage, and OpenGL assumes that a texture has all of these. */
#define USAGE                                                                                      \
    (VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |                           \
     VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)

gboolean lq_vulkan_can_export_images(VkPhysicalDevice physical) {
    VkPhysicalDeviceExternalImageFormatInfo handle = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO, .handleType = HANDLE_TYPE};
    VkPhysicalDeviceImageFormatInfo2 info = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_FORMAT_INFO_2,
                                             &handle,
                                             FORMAT,
                                             VK_IMAGE_TYPE_2D,
                                             VK_IMAGE_TILING_OPTIMAL,
                                             USAGE};
    VkExternalImageFormatProperties external = {VK_STRUCTURE_TYPE_EXTERNAL_IMAGE_FORMAT_PROPERTIES};
    VkImageFormatProperties2 properties = {VK_STRUCTURE_TYPE_IMAGE_FORMAT_PROPERTIES_2, &external};
    return lq_vulkan_has_extension(physical, VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME) &&
           vkGetPhysicalDeviceImageFormatProperties2(physical, &info, &properties) == VK_SUCCESS &&
           external.externalMemoryProperties.externalMemoryFeatures &
               VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT;
}

gboolean lq_vulkan_can_export_semaphores(VkPhysicalDevice physical) {
    VkPhysicalDeviceExternalSemaphoreInfo info = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_SEMAPHORE_INFO, .handleType = SEMAPHORE_TYPE};
    VkExternalSemaphoreProperties properties = {VK_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_PROPERTIES};
    vkGetPhysicalDeviceExternalSemaphoreProperties(physical, &info, &properties);
    return lq_vulkan_has_extension(physical, VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME) &&
           properties.externalSemaphoreFeatures & VK_EXTERNAL_SEMAPHORE_FEATURE_EXPORTABLE_BIT;
}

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
    return lq_memory_check_size(device, needs.size, error) &&
           LQ_VK(device, error, vkAllocateMemory, device->vk, &info, NULL, &export->memory) &&
           LQ_VK(device, error, vkBindImageMemory, device->vk, export->image.vk, export->memory, 0);
}

gboolean lq_image_export_make(LqImageExport *export, const LqVulkanDevice *device, VkExtent2D size,
                              GError **error) {
    LqGpuImageShape shape = {FORMAT, size.width, size.height, 1, .usage = USAGE};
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
    if (export->semaphore)
        vkDestroySemaphore(export->device->vk, export->semaphore, NULL);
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

static gboolean export_memory(const LqImageExport *export, int *descriptor, GError **error) {
    const LqVulkanDevice *device = export->device;
    VkMemoryGetFdInfoKHR info = {VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, NULL, export->memory,
                                 HANDLE_TYPE};
    PFN_vkGetMemoryFdKHR get_descriptor =
        (PFN_vkGetMemoryFdKHR)vkGetDeviceProcAddr(device->vk, "vkGetMemoryFdKHR");
    return LQ_VK(device, error, get_descriptor, device->vk, &info, descriptor);
}

static gboolean export_semaphore(LqImageExport *export, LqGpuContext *gpu, int *descriptor,
                                 GError **error) {
    const LqVulkanDevice *device = export->device;
    VkExportSemaphoreCreateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                            .handleTypes = SEMAPHORE_TYPE};
    VkSemaphoreCreateInfo creation = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &exported};
    if (!LQ_VK(device, error, vkCreateSemaphore, device->vk, &creation, NULL, &export->semaphore) ||
        !lq_gpu_signal(gpu, export->semaphore, error))
        return FALSE;
    VkSemaphoreGetFdInfoKHR info = {VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, NULL,
                                    export->semaphore, SEMAPHORE_TYPE};
    PFN_vkGetSemaphoreFdKHR get_descriptor =
        (PFN_vkGetSemaphoreFdKHR)vkGetDeviceProcAddr(device->vk, "vkGetSemaphoreFdKHR");
    return LQ_VK(device, error, get_descriptor, device->vk, &info, descriptor);
}

LqSharedImage *lq_image_export_finish(LqImageExport *export, LqGpuContext *gpu, LqGpuImage *output,
                                      GError **error) {
    const LqGpuImageShape *shape = &export->image.shape;
    g_autoptr(LqSharedImage) image = g_new(LqSharedImage, 1);
    *image = (LqSharedImage){-1, -1, export->size, shape->width, shape->height};
    if (!lq_gpu_begin(gpu, error))
        return NULL;
    record_copy(export, output, gpu->commands);
    if (!lq_gpu_finish(gpu, error) || !export_memory(export, &image->memory, error) ||
        (export->device->exports_semaphores &&
         !export_semaphore(export, gpu, &image->semaphore, error)))
        return NULL;
    return g_steal_pointer(&image);
}

void lq_shared_image_free(LqSharedImage *image) {
    if (image->memory >= 0)
        close(image->memory);
    if (image->semaphore >= 0)
        close(image->semaphore);
    g_free(image);
}
