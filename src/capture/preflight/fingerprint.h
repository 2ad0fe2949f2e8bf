/* Identifies the build and the device, which must match for two processes to render the same bytes.
 * Safe on any thread. */
#pragma once

#include "device.h"
#include "manifest.h"

/* Of this program. Its texts are static. */
LqRunBuild lq_fingerprint_build(void);
/* The texts live as long as the device. */
LqRunDevice lq_fingerprint_device(const LqDevice *device, const LqRenderSettings *settings);
