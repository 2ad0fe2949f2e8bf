/* A panorama on the device: as it is shown, and blurred for lighting. Counted; belongs to its
 * LqGpuContext's thread. */
#pragma once

#include "scene.h"
#include "vulkan/device/gpu-context.h"

typedef struct {
    LqGpuImage shown, light;
    double unit; /* the radiance that a texel of 1 stands for */
} LqSky;

/* Records the upload. */
LqSky *lq_sky_upload(LqGpuContext *gpu, const LqPanorama *panorama, GError **error);
LqSky *lq_sky_ref(LqSky *sky);
void lq_sky_unref(LqSky *sky);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSky, lq_sky_unref)

guint64 lq_sky_measure(const LqPanorama *panorama);
