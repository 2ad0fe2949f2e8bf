/* Frame in, image out, in any profile. The renderer keeps caches but no history: the same take and
 * settings give the same pixels in any order. A renderer belongs to one thread at a time. */
#pragma once

#include "device.h"
#include "film.h"

/* Whether this scene can be drawn so, found without allocating it. `bytes` is an estimate of the
 * memory that it takes. The pathtraced profile needs no device, which may then be NULL. */
gboolean lq_device_check_job(const LqDevice *device, const LqScene *scene,
                             const LqRenderSettings *settings, guint64 *bytes, GError **error);

typedef struct LqRenderer LqRenderer;

/* Decodes and uploads the scene, and keeps it and the device alive. `progress` may be NULL. With a
 * NULL device it draws only the pathtraced profile; with one, it loads the scene for that profile
 * when it is first asked for it. */
LqRenderer *lq_renderer_new(LqDevice *device, const LqScene *scene, LqProgressFunc progress,
                            gpointer data, GCancellable *cancellable, GError **error);
void lq_renderer_free(LqRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRenderer, lq_renderer_free)

/* Draws `scene` from now on. The primitives, images and panorama that it shares with the scene
 * before are not uploaded again. On FALSE the scene before stays. */
gboolean lq_renderer_set_scene(LqRenderer *renderer, const LqScene *scene, LqProgressFunc progress,
                               gpointer data, GCancellable *cancellable, GError **error);

/* Returns when the picture, which the caller clears, is whole. Cancelling answers within a second,
 * and leaves no picture. Any setting may change from one call to the next. */
gboolean lq_renderer_render(LqRenderer *renderer, const LqTake *take,
                            const LqRenderSettings *settings, LqPrint *out, GError **error);
/* The same for a still view, where only the display image is wanted. The caller owns it. */
LqImage *lq_renderer_draw(LqRenderer *renderer, const LqFrame *frame, const LqView *view,
                          const LqRenderSettings *settings, GError **error);
/* An 8-bit raster picture that stays on the device, which must be one that shares. */
LqSharedImage *lq_renderer_share(LqRenderer *renderer, const LqTake *take,
                                 const LqRenderSettings *settings, GError **error);
