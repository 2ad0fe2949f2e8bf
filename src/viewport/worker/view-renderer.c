#include "view-renderer.h"

#include "canvas/navigation.h"
#include "overlays/guides.h"

struct LqViewRenderer {
    LqRaySceneCache *ray_cache;
    LqDevice *device;
    LqRenderer *renderer;
    LqRenderer *other; /* for a profile that `device` cannot draw; made when first needed */
    LqFrameCache stance;
};

LqViewRenderer *lq_view_renderer_new(LqRaySceneCache *ray_cache) {
    LqViewRenderer *painter = g_new0(LqViewRenderer, 1);
    painter->ray_cache = lq_ray_scene_cache_ref(ray_cache);
    return painter;
}

void lq_view_renderer_unload(LqViewRenderer *painter) {
    lq_frame_cache_clear(&painter->stance);
    g_clear_pointer(&painter->renderer, lq_renderer_free);
    g_clear_pointer(&painter->other, lq_renderer_free);
    g_clear_pointer(&painter->device, lq_device_unref);
}

void lq_view_renderer_free(LqViewRenderer *painter) {
    lq_view_renderer_unload(painter);
    lq_ray_scene_cache_unref(painter->ray_cache);
    g_free(painter);
}

static gboolean load(LqRenderer **renderer, LqDevice *device, const LqScene *scene,
                     const LqMonitor *monitor, GError **error) {
    if (*renderer)
        return lq_renderer_set_scene(*renderer, scene, monitor, error);
    *renderer = device ? lq_renderer_new(device, scene, monitor, error) : NULL;
    return *renderer != NULL;
}

gboolean lq_view_renderer_load(LqViewRenderer *painter, const LqScene *scene,
                               LqProgressFunc progress, gpointer data, GCancellable *cancellable,
                               GError **error) {
    if (!painter->device)
        painter->device = lq_device_open(LQ_PROFILE_RASTER, NULL, error);
    return load(&painter->renderer, painter->device, scene,
                &(LqMonitor){progress, data, cancellable}, error);
}

static LqRenderer *get_renderer(LqViewRenderer *painter, LqProfile profile,
                                const LqMonitor *monitor, GError **error) {
    if (lq_device_can_draw(painter->device, profile))
        return painter->renderer;
    g_autoptr(LqDevice) device = painter->other ? NULL : lq_device_open(profile, NULL, error);
    return load(&painter->other, device, lq_renderer_get_scene(painter->renderer), monitor, error)
               ? painter->other
               : NULL;
}

static LqRenderSettings get_settings(const LqPane *pane, double coarseness) {
    LqRenderSettings settings = lq_default_render_settings;
    settings.width = (guint)ceil(pane->width / fmax(coarseness, 1));
    settings.height = (guint)ceil(pane->height / fmax(coarseness, 1));
    settings.antialias = coarseness == LQ_SHARP;
    return settings;
}

static GdkTexture *draw(LqViewRenderer *painter, const LqRenderRequest *take,
                        const LqRenderSettings *settings, GError **error) {
    g_auto(LqRenderResult) print = {0};
    LqRenderer *renderer = get_renderer(painter, settings->profile, &take->monitor, error);
    return renderer && lq_renderer_render(renderer, take, settings, &print, error)
               ? lq_texture_new_for_image(print.display)
               : NULL;
}

static gboolean finish_layer(LqViewRenderer *painter, LqViewLayer *layer, const LqPane *pane,
                             double coarseness, const LqSharingId *sharing,
                             GCancellable *cancellable, GError **error) {
    if (layer->texture || pane->width == 0)
        return TRUE;
    gint64 start = g_get_monotonic_time();
    LqRenderSettings settings = get_settings(pane, coarseness);
    LqRenderRequest take = {painter->stance.frame, &pane->view, .monitor.cancellable = cancellable,
                            .is_urgent = cancellable != NULL, .is_draft = coarseness != LQ_SHARP};
    if (sharing && lq_device_shares_with(painter->device, sharing))
        layer->shared = lq_renderer_share(painter->renderer, &take, &settings, error);
    else
        layer->texture = draw(painter, &take, &settings, error);
    layer->coarseness = coarseness;
    layer->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return layer->texture || layer->shared;
}

static double measure(const LqRayScene *geometry, const LqView *view, LqVec3 direction,
                      LqFaces faces) {
    double near = view->lens.near;
    LqRay ray = {lq_vec3_add(view->translation, lq_vec3_scale(direction, near)), direction,
                 view->lens.far - near};
    LqRayHit hit;
    return lq_ray_scene_cast(geometry, ray, faces, &hit) ? near + hit.distance : INFINITY;
}

static gboolean finish_guides(LqViewRenderer *painter, LqViewResult *showing, GError **error) {
    const LqViewRequest *order = &showing->order;
    const LqView *view = &order->main.view;
    gboolean is_fine = showing->coarseness <= 1;
    gboolean has_guides = order->has_grid || order->outlined != LQ_NONE;
    if (!is_fine && !has_guides)
        return TRUE;
    const LqRayScene *geometry =
        lq_ray_scene_cache_acquire(painter->ray_cache, &order->moment, error);
    if (!geometry)
        return FALSE;
    showing->room_ahead = measure(geometry, view, lq_view_get_forward(view), LQ_FACES_DRAWN);
    showing->room_behind = measure(geometry, view, lq_navigate_get_way_back(view), LQ_FACES_ALL);
    if (has_guides)
        showing->guides = lq_guides_draw(order, painter->stance.frame, geometry, is_fine);
    lq_ray_scene_cache_release(painter->ray_cache);
    return TRUE;
}

gboolean lq_view_renderer_draw_layers(LqViewRenderer *painter, LqViewResult *showing,
                                      const LqSharingId *sharing, GCancellable *cancellable,
                                      GError **error) {
    const LqViewRequest *order = &showing->order;
    return lq_frame_cache_sample(&painter->stance, &order->moment, error) &&
           finish_layer(painter, &showing->picture, &order->main, showing->coarseness, sharing,
                        cancellable, error) &&
           finish_layer(painter, &showing->inset, &order->inset, fmin(showing->coarseness, 1), NULL,
                        cancellable, error) &&
           finish_guides(painter, showing, error);
}

GdkTexture *lq_view_renderer_refine(LqViewRenderer *painter, const LqViewRequest *order,
                                    guint samples, GCancellable *cancellable, GError **error) {
    if (!lq_frame_cache_sample(&painter->stance, &order->moment, error))
        return NULL;
    LqRenderSettings settings = lq_default_render_settings;
    settings.width = order->main.width;
    settings.height = order->main.height;
    settings.profile = order->main.profile;
    settings.samples = samples;
    LqRenderRequest take = {painter->stance.frame, &order->main.view,
                            .monitor.cancellable = cancellable};
    return draw(painter, &take, &settings, error);
}

GdkTexture *lq_view_renderer_draw_thumbnail(LqViewRenderer *painter, const LqSceneSnapshot *moment,
                                            guint width, guint height, GError **error) {
    if (!lq_frame_cache_sample(&painter->stance, moment, error))
        return NULL;
    const LqShot *shot = lq_frame_get_shot(painter->stance.frame);
    LqRenderSettings settings = get_settings(&(LqPane){.width = width, .height = height}, LQ_SHARP);
    if (shot)
        return draw(painter, &(LqRenderRequest){painter->stance.frame, .is_draft = TRUE}, &settings,
                    error);
    lq_fail(error, LQ_ERROR_INVALID, _("No camera covers tick %s"),
            lq_time_format(moment->time).text);
    return NULL;
}
