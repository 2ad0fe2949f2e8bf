#include "vulkan-device.h"
#include "image-export.h"
#include "pipelines.h"

gboolean lq_vulkan_check(const LqVulkanDevice *device, VkResult result, const char *call,
                         GError **error) {
    const char *name = device->base.name ? device->base.name : "Vulkan";
    switch (result) {
    case VK_SUCCESS:
        return TRUE;
    case VK_ERROR_DEVICE_LOST:
        return lq_fail(error, LQ_ERROR_FAILED,
                       _("The device %s was lost (in %s). Start again once it has recovered, or "
                         "choose another device"),
                       name, call);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return lq_fail(error, LQ_ERROR_FAILED, _("The device %s ran out of memory (in %s)"), name,
                       call);
    default:
        return lq_fail(error, LQ_ERROR_FAILED, _("%s failed on %s with VkResult %d"), call, name,
                       result);
    }
}

static void describe(LqVulkanDevice *device) {
    VkPhysicalDeviceMaintenance4Properties buffers = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES};
    VkPhysicalDeviceMaintenance3Properties allocations = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES, &buffers};
    VkPhysicalDeviceIDProperties ids = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES,
                                        &allocations};
    VkPhysicalDeviceDriverProperties driver = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES,
                                               &ids};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
    vkGetPhysicalDeviceProperties2(device->physical, &all);
    vkGetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
    const VkPhysicalDeviceLimits *limits = &all.properties.limits;
    uint32_t version = all.properties.apiVersion;
    device->limits = *limits;
    device->max_allocation_size = MIN(allocations.maxMemoryAllocationSize, buffers.maxBufferSize);
    memcpy(device->sharing_id.device, ids.deviceUUID, VK_UUID_SIZE);
    memcpy(device->sharing_id.driver, ids.driverUUID, VK_UUID_SIZE);
    device->base.name = g_strdup(all.properties.deviceName);
    device->base.driver = g_strdup_printf("%s %s", driver.driverName, driver.driverInfo);
    device->base.api_version =
        g_strdup_printf("%u.%u.%u", VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version),
                        VK_API_VERSION_PATCH(version));
    device->base.is_software = all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    /* Less than a second's work: a system resets a GPU that is busy for much longer, and cancelling
     * waits for it. */
    device->work_limit = device->base.is_software ? 4e6 : 2e8;
    device->max_image_size = MIN(limits->maxImageDimension2D,
                                 MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight));
    for (guint i = 0; i < device->memory.memoryHeapCount; i++)
        if (device->memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            device->memory_size = MAX(device->memory_size, device->memory.memoryHeaps[i].size);
}

static VkPhysicalDeviceFeatures choose_features(const LqVulkanDevice *device) {
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(device->physical, &offered);
    return (VkPhysicalDeviceFeatures){
        .depthClamp = VK_TRUE,
        .fullDrawIndexUint32 = offered.fullDrawIndexUint32,
        .largePoints = offered.largePoints,
        .wideLines = offered.wideLines,
    };
}

gboolean lq_vulkan_has_extension(VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    g_autofree VkExtensionProperties *extensions = g_new0(VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions);
    for (guint i = 0; i < count; i++)
        if (g_str_equal(extensions[i].extensionName, name))
            return TRUE;
    return FALSE;
}

static gboolean create_device(LqVulkanDevice *device, GError **error) {
    const char *extensions[] = {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME};
    device->exports_images = lq_vulkan_can_export_images(device->physical);
    device->exports_semaphores =
        device->exports_images && lq_vulkan_can_export_semaphores(device->physical);
    device->features = choose_features(device);
    VkPhysicalDeviceVulkan13Features modern = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .dynamicRendering = VK_TRUE,
        .maintenance4 = VK_TRUE, /* a fragment shader may ignore some of what a vertex has */
        .synchronization2 = VK_TRUE,
    };
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = device->queue_family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &modern,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = device->exports_semaphores ? 2
                                 : device->exports_images   ? 1
                                                            : 0,
        .ppEnabledExtensionNames = extensions,
        .pEnabledFeatures = &device->features,
    };
    if (!LQ_VK(device, error, vkCreateDevice, device->physical, &info, NULL, &device->vk))
        return FALSE;
    vkGetDeviceQueue(device->vk, device->queue_family, 0, &device->queue);
    return TRUE;
}

gboolean lq_vulkan_device_init(LqDevice *base, const char *wanted, GError **error) {
    LqVulkanDevice *device = (LqVulkanDevice *)base;
    g_mutex_init(&device->queue_lock);
    if (!lq_instance_open(device, error) || !lq_device_choose(device, wanted, error))
        return FALSE;
    describe(device);
    if (create_device(device, error))
        device->pipelines = lq_pipelines_new(device, error);
    return device->pipelines != NULL;
}

void lq_vulkan_device_clear(LqDevice *base) {
    LqVulkanDevice *device = (LqVulkanDevice *)base;
    g_clear_pointer(&device->pipelines, lq_pipelines_free);
    if (device->vk)
        vkDestroyDevice(device->vk, NULL);
    g_mutex_clear(&device->queue_lock);
}

gboolean lq_vulkan_device_shares_with(const LqDevice *base, const LqSharingId *id) {
    const LqVulkanDevice *device = (const LqVulkanDevice *)base;
    /* Only a semaphore can tell OpenGL an image's layout. Images in main memory have just one. */
    return device->exports_images && (device->exports_semaphores || base->is_software) &&
           memcmp(&device->sharing_id, id, sizeof *id) == 0;
}
