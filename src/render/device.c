#include "backend.h"

#define CPU "cpu"
#define GPU "gpu"

static gboolean can_draw(const LqBackend *backend, LqProfile profile) {
    return (backend->profiles & 1U << profile) != 0;
}

/* NULL unless it is set to something. */
static const char *get_default_choice(void) {
    const char *choice = g_getenv("LUSEQ_DEVICE");
    return choice && *choice ? choice : NULL;
}

static gboolean names_vulkan(const char *wanted) {
    return wanted && *wanted && g_ascii_strcasecmp(wanted, CPU) != 0;
}

gboolean lq_device_check_choice(LqProfile profile, const char *wanted, GError **error) {
    return !names_vulkan(wanted) || can_draw(&lq_vulkan_backend, profile) ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("The pathtraced profile runs only on the CPU. Leave the device out."));
}

static LqDevice *open_device(const LqBackend *backend, const char *wanted, GError **error) {
    g_autoptr(LqDevice) device = g_atomic_rc_box_alloc0(backend->device_size);
    device->backend = backend;
    return backend->init_device(device, wanted, error) ? g_steal_pointer(&device) : NULL;
}

LqDevice *lq_device_open(LqProfile profile, const char *wanted, GError **error) {
    if (!lq_device_check_choice(profile, wanted, error))
        return NULL;
    if (can_draw(&lq_path_tracer_backend, profile))
        return open_device(&lq_path_tracer_backend, NULL, error);
    if (!wanted || !*wanted)
        wanted = get_default_choice();
    return names_vulkan(wanted) ? open_device(&lq_vulkan_backend, wanted, error)
                                : open_device(&lq_cpu_backend, NULL, error);
}

LqDevice *lq_device_open_fastest(GError **error) {
    LqDevice *gpu = get_default_choice() ? NULL : lq_device_open(LQ_PROFILE_RASTER, GPU, NULL);
    return gpu ? gpu : lq_device_open(LQ_PROFILE_RASTER, NULL, error);
}

gboolean lq_device_is_cpu(const LqDevice *device) {
    return device->backend != &lq_vulkan_backend;
}

LqDevice *lq_device_ref(LqDevice *device) {
    return g_atomic_rc_box_acquire(device);
}

static void clear_device(gpointer data) {
    LqDevice *device = data;
    if (device->backend->clear_device)
        device->backend->clear_device(device);
    g_free(device->name);
    g_free(device->driver);
    g_free(device->api_version);
}

void lq_device_unref(LqDevice *device) {
    g_atomic_rc_box_release_full(device, clear_device);
}

gboolean lq_device_can_draw(const LqDevice *device, LqProfile profile) {
    return can_draw(device->backend, profile);
}

gboolean lq_device_shares_with(const LqDevice *device, const LqSharingId *id) {
    return device->backend->shares_with && device->backend->shares_with(device, id);
}
