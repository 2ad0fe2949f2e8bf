/* The Vulkan objects behind LqVulkanDevice. Safe on any thread. */
#pragma once

#include "backend.h"

#include <vulkan/vulkan.h>

typedef struct LqPipelines LqPipelines;

typedef struct {
    LqDevice base;
    guint max_image_size;
    guint64 memory_size;
    guint64 max_allocation_size; /* of one image or buffer */
    double work_limit;           /* of one submission, in shaded samples */
    VkInstance instance;
    VkPhysicalDevice physical;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    VkPhysicalDeviceFeatures features; /* those that are on */
    gboolean exports_images, exports_semaphores;
    LqSharingId sharing_id;
    VkDevice vk;
    guint queue_family;
    VkQueue queue;
    GMutex queue_lock;
    LqPipelines *pipelines;
} LqVulkanDevice;

/* Whether the call succeeded. If not, the error names the device, the call and the cause. */
#define LQ_VK(device, error, function, ...)                                                        \
    lq_vulkan_check(device, function(__VA_ARGS__), #function, error)
gboolean lq_vulkan_check(const LqVulkanDevice *device, VkResult result, const char *call,
                         GError **error);

gboolean lq_vulkan_has_extension(VkPhysicalDevice physical, const char *name);

/* Fills in `instance`. The process has only one, which is never destroyed. */
gboolean lq_instance_open(LqVulkanDevice *device, GError **error);

/* Fills in `physical` and `queue_family`, by the rule of lq_device_open. */
gboolean lq_device_choose(LqVulkanDevice *device, const char *wanted, GError **error);

/* Members of lq_vulkan_backend. */
gboolean lq_vulkan_device_init(LqDevice *base, const char *wanted, GError **error);
void lq_vulkan_device_clear(LqDevice *base);
gboolean lq_vulkan_device_shares_with(const LqDevice *base, const LqSharingId *id);
