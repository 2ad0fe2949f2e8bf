/* Frame in, image out. The renderer keeps caches but no history: the same frame, view and settings
 * give the same pixels in any order. A renderer belongs to one thread at a time. */
#pragma once

#include "device.h"
#include "scene.h"

typedef enum { LQ_TONE_MAP_NEUTRAL, LQ_TONE_MAP_NONE } LqToneMap;

typedef struct {
    guint width, height;
    gboolean antialias, shadows;
    gboolean transparent; /* the background, with straight alpha */
    guint bits;           /* 8 or 16 */
    double exposure;      /* stops, added to the scene's and the sequence's */
    LqToneMap tone_map;
} LqRenderSettings;

/* 1280x720, 8 bits, anti-aliasing and shadows on. */
extern const LqRenderSettings lq_default_render_settings;

/* Whether the device can draw this scene so, found without allocating it. `bytes` is an estimate
 * of the device memory that it takes. */
gboolean lq_device_check_job(const LqDevice *device, const LqScene *scene,
                             const LqRenderSettings *settings, guint64 *bytes, GError **error);

typedef struct LqRenderer LqRenderer;

/* Called on the thread that makes the renderer. */
typedef void (*LqProgressFunc)(gpointer data, guint done, guint total);

/* Decodes and uploads the scene, and keeps it and the device alive. `progress` may be NULL. */
LqRenderer *lq_renderer_new(LqDevice *device, const LqScene *scene, LqProgressFunc progress,
                            gpointer data, GCancellable *cancellable, GError **error);
void lq_renderer_free(LqRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRenderer, lq_renderer_free)

/* Draws `scene` from now on. The primitives, images and panorama that it shares with the scene
 * before are not uploaded again. On FALSE the scene before stays. */
gboolean lq_renderer_set_scene(LqRenderer *renderer, const LqScene *scene, LqProgressFunc progress,
                               gpointer data, GCancellable *cancellable, GError **error);

/* `frame` poses the scene's World. Returns when the image, which the caller owns, is whole. The
 * size may change from one call to the next at little cost. */
LqImage *lq_renderer_draw(LqRenderer *renderer, const LqFrame *frame, const LqView *view,
                          const LqRenderSettings *settings, GError **error);
