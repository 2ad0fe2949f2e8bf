/* What a render back end implements. lq_device_open, in device.c, chooses among them.
 *
 * A back end's device struct begins with an LqDevice, and its renderer struct with an LqRenderer.
 * Both are allocated zeroed, and are cleared even if their `init` failed. Threading and ownership
 * are as in device.h and renderer.h. */
#pragma once

#include "renderer.h"

struct LqRenderer {
    LqDevice *device;
    LqScene *scene; /* NULL until the first `set_scene` has succeeded */
};

struct LqBackend {
    guint profiles; /* a bit for each LqProfile that it draws */

    gsize device_size;
    /* Sets the device's strings, which the caller frees. */
    gboolean (*init_device)(LqDevice *device, const char *wanted, GError **error);
    void (*clear_device)(LqDevice *device); /* optional */
    gboolean (*check_job)(const LqDevice *device, const LqScene *scene,
                          const LqRenderSettings *settings, guint64 *bytes, GError **error);

    gsize renderer_size;
    gboolean (*init_renderer)(LqRenderer *renderer, GError **error); /* optional */
    void (*clear_renderer)(LqRenderer *renderer);
    /* On FALSE the previous scene stays. */
    gboolean (*set_scene)(LqRenderer *renderer, const LqScene *scene, const LqMonitor *monitor,
                          GError **error);

    /* For the raster profile. */
    LqImage *(*draw)(LqRenderer *renderer, const LqRenderRequest *request,
                     const LqRenderSettings *settings, GError **error);
    /* For the sampled profiles: adds `settings->samples`, which is not 0, to each pixel. */
    gboolean (*accumulate)(LqRenderer *renderer, const LqRenderRequest *request,
                           const LqRenderSettings *settings, LqFilm *film, GError **error);

    /* Optional, together: `draw`, with the image left in the device's memory. */
    gboolean (*shares_with)(const LqDevice *device, const LqSharingId *id);
    LqSharedImage *(*draw_shared)(LqRenderer *renderer, const LqRenderRequest *request,
                                  const LqRenderSettings *settings, GError **error);
};

extern const LqBackend lq_cpu_backend, lq_vulkan_backend, lq_path_tracer_backend;
