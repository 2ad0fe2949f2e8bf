#include "backend.h"

static const LqBackend *const backends[] = {&lq_vulkan_backend, &lq_path_tracer_backend};

static gboolean can_draw(const LqBackend *backend, LqProfile profile) {
    return (backend->profiles & 1U << profile) != 0;
}

static const LqBackend *find_backend(LqProfile profile) {
    for (guint i = 0; i < G_N_ELEMENTS(backends); i++)
        if (can_draw(backends[i], profile))
            return backends[i];
    g_assert_not_reached();
}

LqDevice *lq_device_open(LqProfile profile, const char *wanted, GError **error) {
    const LqBackend *backend = g_strcmp0(wanted, "cpu") == 0 && can_draw(&lq_cpu_backend, profile)
                                   ? &lq_cpu_backend
                                   : find_backend(profile);
    g_autoptr(LqDevice) device = g_atomic_rc_box_alloc0(backend->device_size);
    device->backend = backend;
    return backend->init_device(device, wanted, error) ? g_steal_pointer(&device) : NULL;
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
