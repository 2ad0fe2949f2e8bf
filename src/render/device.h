/* A device is what draws: the CPU, or a Vulkan device. Each belongs to
 * one back end (backend.h). Counted and immutable, so renderers on several threads may share one.
 *
 * With LUSEQ_VALIDATE=1 in the environment, Vulkan's validation layers are on, and any message
 * from them is fatal. */
#pragma once

#include "settings/render-settings.h"
#include "shared-image.h"

typedef struct LqBackend LqBackend;

typedef struct {
    const LqBackend *backend;
    /* A run records these three, and must find them again to resume. */
    char *name, *driver, *api_version;
    gboolean is_software; /* it draws on the processor, in main memory */
} LqDevice;

/* `wanted` is "cpu", "gpu" for the best hardware Vulkan device, or a Vulkan device's number or part
 * of its name. NULL or "" is LUSEQ_DEVICE from the environment, or else the CPU; the path tracer,
 * which has only the CPU, ignores the variable. No match is an error that lists the devices. */
LqDevice *lq_device_open(LqProfile profile, const char *wanted, GError **error);
/* For interactive raster images: LUSEQ_DEVICE, or else a GPU, or else the CPU. */
LqDevice *lq_device_open_fastest(GError **error);
/* Whether that kind of device has the profile. It opens none. */
gboolean lq_device_check_choice(LqProfile profile, const char *wanted, GError **error);
LqDevice *lq_device_ref(LqDevice *device);
void lq_device_unref(LqDevice *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqDevice, lq_device_unref)

/* "NUMBER: NAME" of each Vulkan device, with what it lacks. NULL without a driver. The caller frees
 * the list. */
GStrv lq_device_list(GError **error);

/* Whether it is Luseq's own renderer, and not a Vulkan device. */
gboolean lq_device_is_cpu(const LqDevice *device);
gboolean lq_device_can_draw(const LqDevice *device, LqProfile profile);
/* Whether it can hand images to the OpenGL that has this id. */
gboolean lq_device_shares_with(const LqDevice *device, const LqSharingId *id);
