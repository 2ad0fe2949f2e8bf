#include "vulkan-device.h"

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

static VKAPI_ATTR VkBool32 VKAPI_CALL abort_on_message(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
    const VkDebugUtilsMessengerCallbackDataEXT *message, void *data) {
    g_error("Vulkan validation: %s", message->pMessage);
    return VK_FALSE;
}

/* General messages are left out: they are the loader's, about drivers that we do not use. */
static const VkDebugUtilsMessengerCreateInfoEXT messenger_info = {
    .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                   VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
    .pfnUserCallback = abort_on_message,
};

static VkResult create_instance(gboolean validate, VkInstance *instance) {
    const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    VkValidationFeatureEnableEXT checks[] = {
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT};
    VkValidationFeaturesEXT validation = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = G_N_ELEMENTS(checks),
        .pEnabledValidationFeatures = checks,
    };
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "Luseq",
        .apiVersion = VK_API_VERSION_1_3,
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &validation : NULL,
        .pApplicationInfo = &application,
        .enabledLayerCount = validate ? 1 : 0,
        .ppEnabledLayerNames = &validation_layer,
        .enabledExtensionCount = validate ? G_N_ELEMENTS(extensions) : 0,
        .ppEnabledExtensionNames = extensions,
    };
    return vkCreateInstance(&info, NULL, instance);
}

static gboolean open_instance(LqVulkanDevice *device, GError **error) {
    gboolean validate = g_strcmp0(g_getenv("LUSEQ_VALIDATE"), "1") == 0;
    VkResult result = create_instance(validate, &device->instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                       _("LUSEQ_VALIDATE is set, but %s is not installed"), validation_layer);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                       _("No Vulkan driver is installed. Install your GPU's, or use --device cpu"));
    if (!lq_vulkan_check(device, result, "vkCreateInstance", error))
        return FALSE;
    if (!validate)
        return TRUE;
    PFN_vkCreateDebugUtilsMessengerEXT create_messenger =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(device->instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    static VkDebugUtilsMessengerEXT messenger;
    return LQ_VK(device, error, create_messenger, device->instance, &messenger_info, NULL,
                 &messenger);
}

/* Destroying the last instance unloads the drivers. NVIDIA's leaves a destructor on every thread
 * that called it, so the next of those threads to end would crash the process. */
gboolean lq_instance_open(LqVulkanDevice *device, GError **error) {
    static GMutex mutex;
    static VkInstance instance;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    device->instance = instance;
    if (!instance && open_instance(device, error))
        instance = device->instance;
    return instance != NULL;
}
