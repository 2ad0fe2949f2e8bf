/* Frame in, image out, on one device. A renderer keeps caches but no history: the same request and
 * settings give the same pixels in any order. It belongs to one thread at a time.
 *
 * Settings must be valid (lq_render_settings_check), with a profile that the device can draw. */
#pragma once

#include "device.h"
#include "film.h"

/* Whether the device can draw this scene with these settings, found without loading it. `bytes` is
 * an estimate of the memory that it takes. */
gboolean lq_device_check_job(const LqDevice *device, const LqScene *scene,
                             const LqRenderSettings *settings, guint64 *bytes, GError **error);

typedef struct LqRenderer LqRenderer;

/* Decodes and loads the scene, and keeps it and the device alive. `monitor`, which may be NULL,
 * hears of textures. */
LqRenderer *lq_renderer_new(LqDevice *device, const LqScene *scene, const LqMonitor *monitor,
                            GError **error);
void lq_renderer_free(LqRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRenderer, lq_renderer_free)

/* Draws `scene` from now on. What it shares with the previous scene is not loaded again, and the
 * same scene costs nothing. On FALSE the previous scene stays. */
gboolean lq_renderer_set_scene(LqRenderer *renderer, const LqScene *scene, const LqMonitor *monitor,
                               GError **error);

/* Borrowed. */
const LqScene *lq_renderer_get_scene(const LqRenderer *renderer);

/* Returns when the result, which the caller clears, is complete. Cancelling answers within a
 * second, and leaves no result. Any setting may change from one call to the next. */
gboolean lq_renderer_render(LqRenderer *renderer, const LqRenderRequest *request,
                            const LqRenderSettings *settings, LqRenderResult *out, GError **error);

/* An 8-bit raster image that stays on the device, which must pass lq_device_shares_with. */
LqSharedImage *lq_renderer_share(LqRenderer *renderer, const LqRenderRequest *request,
                                 const LqRenderSettings *settings, GError **error);
