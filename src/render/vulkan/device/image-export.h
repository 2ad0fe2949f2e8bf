/* Exports one image to another API, without passing through the host. It starts zeroed, belongs to
 * its LqGpuContext's thread, and must be cleared even if making it failed. */
#pragma once

#include "gpu-context.h"
#include "shared-image.h"

typedef struct {
    const LqVulkanDevice *device;
    LqGpuImage image;
    VkDeviceMemory memory;
    VkDeviceSize size;
    VkSemaphore semaphore;
} LqImageExport;

gboolean lq_vulkan_can_export_images(VkPhysicalDevice physical);
gboolean lq_vulkan_can_export_semaphores(VkPhysicalDevice physical);

gboolean lq_image_export_make(LqImageExport *export, const LqVulkanDevice *device, VkExtent2D size,
                              GError **error);
/* What was exported outlives this. */
void lq_image_export_clear(LqImageExport *export);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqImageExport, lq_image_export_clear)

/* Copies `output` into the image, releases that to another API, and waits. The caller frees it. */
LqSharedImage *lq_image_export_finish(LqImageExport *export, LqGpuContext *gpu, LqGpuImage *output,
                                      GError **error);
