/* A panorama on the device: as it is shown, and blurred for lighting. Counted; belongs to its
 * LqGpu's thread. */
#pragma once

#include "gpu.h"
#include "scene.h"

typedef struct {
    LqPicture shown, light;
    double unit; /* the radiance that a texel of 1 stands for */
} LqSky;

/* Records the upload. */
LqSky *lq_sky_upload(LqGpu *gpu, const LqPanorama *panorama, GError **error);
LqSky *lq_sky_ref(LqSky *sky);
void lq_sky_unref(LqSky *sky);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSky, lq_sky_unref)

guint64 lq_sky_measure(const LqPanorama *panorama);
