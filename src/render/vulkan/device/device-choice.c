#include "base/list.h"
#include "slurm-gpu.h"
#include "vulkan-device.h"
#include "vulkan/shaders/interface.h"

/* What asks for any device that is not software. */
#define ANY_GPU "gpu"

typedef struct {
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    guint queue_family;
    guint64 pci_address; /* 0 if the driver does not tell */
    const char *lack;    /* what it would need to draw, or NULL */
} PhysicalDevice;

typedef struct {
    PhysicalDevice items[32];
    guint count;
} Candidates;

static guint find_queue_family(VkPhysicalDevice physical) {
    VkQueueFamilyProperties families[16];
    uint32_t count = G_N_ELEMENTS(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (guint i = 0; i < count; i++)
        if (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT)
            return i;
    return LQ_NONE;
}

static guint64 find_pci_address(VkPhysicalDevice physical) {
    VkPhysicalDevicePCIBusInfoPropertiesEXT pci = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &pci};
    if (lq_vulkan_has_extension(physical, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME))
        vkGetPhysicalDeviceProperties2(physical, &all);
    return (guint64)pci.pciDomain << 32 | pci.pciBus << 16 | pci.pciDevice << 8 | pci.pciFunction;
}

/* As the shadows of translucent surfaces, and the converged profile's layers, need it. */
static gboolean can_blend(const PhysicalDevice *candidate) {
    VkFormatProperties spans;
    vkGetPhysicalDeviceFormatProperties(candidate->physical, VK_FORMAT_R32G32_SFLOAT, &spans);
    return spans.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT &&
           candidate->properties.limits.maxColorAttachments >= LQ_GLSL_SAMPLE_LAYERS;
}

static const char *find_lack(const PhysicalDevice *candidate) {
    const VkPhysicalDeviceLimits *limits = &candidate->properties.limits;
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(candidate->physical, &features);
    if (candidate->properties.apiVersion < VK_API_VERSION_1_3)
        return _("Vulkan 1.3");
    if (candidate->queue_family == LQ_NONE)
        return _("a graphics queue");
    if (!features.depthClamp)
        return _("depth clamping");
    if (!can_blend(candidate))
        return _("blending into several floating-point images");
    if (MIN(limits->maxPerStageDescriptorSamplers, limits->maxPerStageDescriptorSampledImages) <
        LQ_MATERIAL_IMAGES + LQ_FRAME_IMAGES)
        return _("enough textures in a shader");
    if (limits->maxUniformBufferRange < sizeof(LqFrameBlock))
        return _("large uniform buffers");
    return NULL;
}

static void list_candidates(VkInstance instance, Candidates *candidates) {
    VkPhysicalDevice physical[G_N_ELEMENTS(candidates->items)];
    uint32_t count = G_N_ELEMENTS(physical);
    /* The loader fails, rather than count to zero, where no driver finds its hardware. */
    candidates->count = vkEnumeratePhysicalDevices(instance, &count, physical) < 0 ? 0 : count;
    for (guint i = 0; i < candidates->count; i++) {
        PhysicalDevice *candidate = &candidates->items[i];
        candidate->physical = physical[i];
        vkGetPhysicalDeviceProperties(physical[i], &candidate->properties);
        candidate->queue_family = find_queue_family(physical[i]);
        candidate->pci_address = find_pci_address(physical[i]);
        candidate->lack = find_lack(candidate);
    }
}

static int rank(const PhysicalDevice *candidate) {
    switch (candidate->properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 0;
    default:
        return 1;
    }
}

static gboolean is_any_gpu(const char *wanted) {
    return g_ascii_strcasecmp(wanted, ANY_GPU) == 0;
}

/* A number that no device has may still be part of a name, such as "4090". */
static gboolean matches(const Candidates *candidates, guint index, const char *wanted) {
    guint64 number = 0;
    if (is_any_gpu(wanted))
        return candidates->items[index].properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    if (g_ascii_string_to_unsigned(wanted, 10, 0, G_N_ELEMENTS(candidates->items), &number, NULL))
        return number == index;
    return strcasestr(candidates->items[index].properties.deviceName, wanted) != NULL;
}

static GStrv describe(const Candidates *candidates) {
    GStrv lines = g_new0(char *, candidates->count + 1);
    for (guint i = 0; i < candidates->count; i++) {
        const char *name = candidates->items[i].properties.deviceName;
        const char *lack = candidates->items[i].lack;
        lines[i] = lack ? g_strdup_printf(_("%u: %s, which lacks %s"), i, name, lack)
                        : g_strdup_printf("%u: %s", i, name);
    }
    return lines;
}

GStrv lq_device_list(GError **error) {
    LqVulkanDevice probe = {0};
    g_autofree Candidates *candidates = g_new(Candidates, 1);
    if (!lq_instance_open(&probe, error))
        return NULL;
    list_candidates(probe.instance, candidates);
    return describe(candidates);
}

static gboolean refuse(const Candidates *candidates, const char *wanted, GError **error) {
    if (candidates->count == 0)
        return lq_fail(
            error, LQ_ERROR_UNSUPPORTED,
            _("There is no Vulkan device. Install your GPU's driver, or use --device cpu"));
    g_autoptr(GString) list = g_string_new(NULL);
    g_auto(GStrv) lines = describe(candidates);
    for (char **line = lines; *line; line++)
        g_string_append_printf(list, "\n  %s", *line);
    if (is_any_gpu(wanted))
        return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                       _("There is no usable GPU. Install your GPU's driver, or use --device cpu. "
                         "The Vulkan devices are:%s"),
                       list->str);
    return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                   _("No usable device matches \"%s\". The devices are:%s"), wanted, list->str);
}

static int compare_addresses(gconstpointer a, gconstpointer b) {
    guint64 first = (*(const PhysicalDevice *const *)a)->pci_address;
    guint64 second = (*(const PhysicalDevice *const *)b)->pci_address;
    return (first > second) - (first < second);
}

/* Of the matches that are the same model as `best`, and so draw the same pixels. */
static const PhysicalDevice *choose_among_equals(const Candidates *candidates,
                                                 const PhysicalDevice *best, const char *wanted) {
    g_autoptr(GPtrArray) equals = g_ptr_array_new();
    for (guint i = 0; i < candidates->count; i++) {
        const PhysicalDevice *candidate = &candidates->items[i];
        if (!candidate->lack && matches(candidates, i, wanted) &&
            g_str_equal(candidate->properties.deviceName, best->properties.deviceName))
            g_ptr_array_add(equals, (gpointer)candidate);
    }
    g_ptr_array_sort(equals, compare_addresses);
    g_auto(GStrv) environment = g_get_environ();
    return equals->pdata[lq_slurm_choose_gpu(environment, equals->len)];
}

gboolean lq_device_choose(LqVulkanDevice *device, const char *wanted, GError **error) {
    g_autofree Candidates *candidates = g_new(Candidates, 1);
    list_candidates(device->instance, candidates);
    const PhysicalDevice *best = NULL;
    for (guint i = 0; i < candidates->count; i++) {
        const PhysicalDevice *candidate = &candidates->items[i];
        if (!candidate->lack && matches(candidates, i, wanted) &&
            (!best || rank(candidate) > rank(best)))
            best = candidate;
    }
    if (!best)
        return refuse(candidates, wanted, error);
    best = choose_among_equals(candidates, best, wanted);
    device->physical = best->physical;
    device->queue_family = best->queue_family;
    return TRUE;
}
