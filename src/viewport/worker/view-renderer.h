/* The viewport's drawing, as plain calls that return when they are done. A painter holds the device
 * and the renderer, and belongs to one thread at a time. */
#pragma once

#include "ray-scene-cache.h"
#include "renderer.h"
#include "view-request.h"

typedef struct LqViewRenderer LqViewRenderer;

/* Keeps the ray_cache alive. */
LqViewRenderer *lq_view_renderer_new(LqRaySceneCache *ray_cache);
void lq_view_renderer_free(LqViewRenderer *painter);

/* Opens the device if it is not open. The calls below take moments of the scene last loaded. */
gboolean lq_view_renderer_load(LqViewRenderer *painter, const LqScene *scene,
                               LqProgressFunc progress, gpointer data, GCancellable *cancellable,
                               GError **error);
/* Closes the device, as after it was lost. */
void lq_view_renderer_unload(LqViewRenderer *painter);

/* Draws the layers that the showing lacks. The main one stays on the device, if that is the
 * device of `sharing`, which may be NULL. */
gboolean lq_view_renderer_draw_layers(LqViewRenderer *painter, LqViewResult *showing,
                                      const LqSharingId *sharing, GCancellable *cancellable,
                                      GError **error);
/* The order's main pane in its sampled profile. The caller releases it. */
GdkTexture *lq_view_renderer_refine(LqViewRenderer *painter, const LqViewRequest *order,
                                    guint samples, GCancellable *cancellable, GError **error);
/* The moment's shot. The caller releases it. */
GdkTexture *lq_view_renderer_draw_thumbnail(LqViewRenderer *painter, const LqSceneSnapshot *moment,
                                            guint width, guint height, GError **error);
