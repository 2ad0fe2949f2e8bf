/* The two halves of lq_device_check_job, which a renderer asks as it meets each. */
#pragma once

#include "renderer.h"

gboolean lq_device_check_scene(const LqDevice *device, const LqScene *scene, GError **error);
gboolean lq_device_check_settings(const LqDevice *device, const LqRenderSettings *settings,
                                  GError **error);
