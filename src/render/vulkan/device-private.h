/* The Vulkan objects behind LqDevice. Safe on any thread. */
#pragma once

#include "device.h"

#include <vulkan/vulkan.h>

typedef struct LqPipelines LqPipelines;

struct LqDevice {
    LqDeviceInfo info; /* owns its strings */
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    VkPhysicalDeviceFeatures features; /* those that are on */
    gboolean exports_memory;
    LqSharingId sharing_id;
    VkDevice vk;
    guint queue_family;
    VkQueue queue;
    GMutex queue_lock;
    LqPipelines *pipelines;
};

/* Whether the call succeeded. If not, the error names the device, the call and the cause. */
#define LQ_VK(device, error, function, ...)                                                        \
    lq_device_check(device, function(__VA_ARGS__), #function, error)
gboolean lq_device_check(const LqDevice *device, VkResult result, const char *call, GError **error);

/* Fills in `instance`, and `messenger` under LUSEQ_VALIDATE. Closing allows a half-open one. */
gboolean lq_instance_open(LqDevice *device, GError **error);
void lq_instance_close(LqDevice *device);

/* Fills in `physical` and `queue_family`, by the rule of lq_device_open. */
gboolean lq_device_choose(LqDevice *device, const char *wanted, GError **error);
