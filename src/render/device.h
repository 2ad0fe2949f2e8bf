/* The Vulkan device that draws. Counted; renderers on several threads may share one.
 *
 * With LUSEQ_VALIDATE=1 in the environment, the validation layers are on and any message from
 * them is fatal. */
#pragma once

#include "base/error.h"
#include "shared-image.h"

typedef struct LqDevice LqDevice;

/* What a run records, and must find again to resume. */
typedef struct {
    const char *name, *driver, *api_version;
    gboolean is_software;
    guint max_image_size;
    guint64 memory;
} LqDeviceInfo;

/* Call first in main: it sets limits of the allocator that software rendering runs into. */
void lq_render_tune_allocator(void);

/* `wanted` is a device's number or part of its name. NULL is LUSEQ_DEVICE from the environment,
 * or else the best there is. No match is an error that lists the devices. */
LqDevice *lq_device_open(const char *wanted, GError **error);
LqDevice *lq_device_ref(LqDevice *device);
void lq_device_unref(LqDevice *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqDevice, lq_device_unref)

/* "NUMBER: NAME" of each device there is, with what it lacks. NULL without a driver. The caller
 * frees the list. */
GStrv lq_device_list(GError **error);

/* Whether it can hand pictures to the OpenGL that has this id. */
gboolean lq_device_shares_with(const LqDevice *device, const LqSharingId *id);

/* Borrowed. */
const LqDeviceInfo *lq_device_get_info(const LqDevice *device);
