/* The viewport's drawing, as plain calls that return when they are done. It holds the devices and
 * their renderers, and belongs to one thread at a time. */
#pragma once

#include "ray-scene-cache.h"
#include "renderer.h"
#include "view-request.h"

typedef struct LqViewRenderer LqViewRenderer;

/* The cache must outlive it. */
LqViewRenderer *lq_view_renderer_new(LqRaySceneCache *rays);
void lq_view_renderer_free(LqViewRenderer *self);

/* If no device is open, opens `device`, or the fastest for NULL. The calls below take snapshots of
 * the scene last loaded. */
gboolean lq_view_renderer_load(LqViewRenderer *self, const char *device, const LqScene *scene,
                               const LqMonitor *monitor, GError **error);
/* Borrowed; NULL if none is open. */
LqDevice *lq_view_renderer_get_device(const LqViewRenderer *self);
/* Closes the devices, as after one was lost. */
void lq_view_renderer_unload(LqViewRenderer *self);

/* Draws the layers that the result lacks. The main image stays on the device, if that is the device
 * of `sharing`, which may be NULL. */
gboolean lq_view_renderer_draw(LqViewRenderer *self, LqViewResult *result,
                               const LqSharingId *sharing, GCancellable *cancellable,
                               GError **error);
/* Draws only the main image, in its pane's profile if the layer asks for samples. The request needs
 * no frame; without a view, it is the shot's. */
gboolean lq_view_renderer_draw_image(LqViewRenderer *self, LqViewResult *result,
                                     LqRenderRequest request, GError **error);
