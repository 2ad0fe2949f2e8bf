/* Whether a Vulkan device can draw a scene with some settings. Pure functions. */
#pragma once

#include "vulkan/device/vulkan-device.h"

gboolean lq_rasterizer_check_job(const LqDevice *base, const LqScene *scene,
                                 const LqRenderSettings *settings, guint64 *bytes, GError **error);
/* Its two halves, for when only the scene or only the settings are new. */
gboolean lq_device_check_scene(const LqVulkanDevice *device, const LqScene *scene, GError **error);
gboolean lq_device_check_settings(const LqVulkanDevice *device, const LqRenderSettings *settings,
                                  GError **error);
