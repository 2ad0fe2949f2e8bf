#include "view-renderer.h"

#include "canvas/navigation.h"
#include "overlays/grid.h"
#include "overlays/outline-layer.h"
#include "transition.h"

/* Between the rays that find where the scene hides the grid, in the widget's units. */
#define FINE_GRID_STRIDE 4
#define COARSE_GRID_STRIDE 20

struct LqViewRenderer {
    LqRaySceneCache *rays;
    LqDevice *device;
    LqRenderer *renderer;
    LqRenderer *other; /* for a profile that `device` cannot draw; made when first needed */
    LqFrameCache frames;
};

LqViewRenderer *lq_view_renderer_new(LqRaySceneCache *rays) {
    return g_memdup2(&(LqViewRenderer){rays}, sizeof(LqViewRenderer));
}

void lq_view_renderer_unload(LqViewRenderer *self) {
    lq_frame_cache_clear(&self->frames);
    g_clear_pointer(&self->renderer, lq_renderer_free);
    g_clear_pointer(&self->other, lq_renderer_free);
    g_clear_pointer(&self->device, lq_device_unref);
}

void lq_view_renderer_free(LqViewRenderer *self) {
    lq_view_renderer_unload(self);
    g_free(self);
}

static gboolean load(LqRenderer **renderer, LqDevice *device, const LqScene *scene,
                     const LqMonitor *monitor, GError **error) {
    if (*renderer)
        return lq_renderer_set_scene(*renderer, scene, monitor, error);
    *renderer = device ? lq_renderer_new(device, scene, monitor, error) : NULL;
    return *renderer != NULL;
}

/* The usual refusal speaks of a flag of the command line. */
static LqDevice *open_chosen(const char *wanted, GError **error) {
    g_autoptr(GError) cause = NULL;
    LqDevice *device = lq_device_open(LQ_PROFILE_RASTER, wanted, &cause);
    if (g_error_matches(cause, LQ_ERROR, LQ_ERROR_UNSUPPORTED))
        lq_fail(error, LQ_ERROR_UNSUPPORTED,
                _("There is no usable GPU. Install its Vulkan driver, or choose CPU under Device "
                  "in the tool bar."));
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return device;
}

gboolean lq_view_renderer_load(LqViewRenderer *self, const char *device, const LqScene *scene,
                               const LqMonitor *monitor, GError **error) {
    if (!self->device)
        self->device = device ? open_chosen(device, error) : lq_device_open_fastest(error);
    return load(&self->renderer, self->device, scene, monitor, error);
}

LqDevice *lq_view_renderer_get_device(const LqViewRenderer *self) {
    return self->device;
}

static LqRenderer *get_renderer(LqViewRenderer *self, LqProfile profile, const LqMonitor *monitor,
                                GError **error) {
    if (lq_device_can_draw(self->device, profile))
        return self->renderer;
    g_autoptr(LqDevice) device = self->other ? NULL : lq_device_open(profile, NULL, error);
    return load(&self->other, device, lq_renderer_get_scene(self->renderer), monitor, error)
               ? self->other
               : NULL;
}

/* At the layer's downscale and samples, unless it is drawn already. */
static gboolean draw_layer(LqViewRenderer *self, LqViewLayer *layer, const LqPane *pane,
                           LqRenderRequest request, const LqSharingId *sharing, GError **error) {
    if (layer->texture || pane->width == 0)
        return TRUE;
    LqRenderSettings settings = lq_default_render_settings;
    settings.width = lq_downscale_side(pane->width, layer->downscale);
    settings.height = lq_downscale_side(pane->height, layer->downscale);
    settings.antialias = layer->downscale == LQ_FULL_QUALITY;
    settings.profile = layer->samples > 0 ? pane->profile : LQ_PROFILE_RASTER;
    settings.samples = layer->samples;
    request.frame = self->frames.frame;
    request.is_draft |= !settings.antialias;

    g_auto(LqRenderResult) rendered = {0};
    gboolean is_mixed = pane->is_film && lq_frame_has_transition(request.frame);
    LqRenderer *renderer = get_renderer(self, settings.profile, &request.monitor, error);
    /* What the driver will not export is read back, which also reports any other failure. */
    if (sharing && !is_mixed && lq_device_shares_with(self->device, sharing))
        layer->shared = lq_renderer_share(renderer, &request, &settings, NULL);
    if (!layer->shared && renderer &&
        lq_renderer_render(renderer, &request, &settings, &rendered, error) &&
        (!is_mixed || lq_renderer_add_transition(renderer, request, &settings, pane->framing,
                                                 rendered.display, error)))
        layer->texture = lq_texture_new_for_image(rendered.display);
    layer->is_new = TRUE;
    return layer->texture || layer->shared;
}

static double measure_depth(const LqRayScene *rays, const LqView *view, LqVec3 direction,
                            LqFaces faces) {
    double near = view->lens.near;
    LqRay ray = {lq_vec3_add(view->translation, lq_vec3_scale(direction, near)), direction,
                 view->lens.far - near};
    LqRayHit hit;
    return lq_ray_scene_cast(rays, ray, faces, &hit) ? near + hit.distance : INFINITY;
}

static GArray *trace_grid(const LqViewRequest *request, const LqRayScene *rays, double downscale) {
    const LqPane *pane = &request->main;
    LqScreen screen = {pane->view, {0, 0, pane->width, pane->height}};
    double stride = downscale == LQ_FULL_QUALITY ? FINE_GRID_STRIDE : COARSE_GRID_STRIDE;
    return lq_grid_trace(&screen, rays, stride * request->scale);
}

static gboolean draw_guides(LqViewRenderer *self, LqViewResult *result, GError **error) {
    const LqViewRequest *request = &result->request;
    const LqView *view = &request->main.view;
    gboolean is_fine = result->downscale <= 1;
    gboolean has_guides = request->has_grid || request->outlined != LQ_NONE;
    if (!is_fine && !has_guides)
        return TRUE;
    const LqRayScene *rays = lq_ray_scene_cache_lock(self->rays, &request->snapshot, error);
    if (!rays)
        return FALSE;
    result->depth_ahead = measure_depth(rays, view, lq_view_get_forward(view), LQ_FACES_DRAWN);
    result->depth_behind =
        measure_depth(rays, view, lq_navigate_get_back_direction(view), LQ_FACES_ALL);
    if (request->has_grid)
        result->grid = trace_grid(request, rays, result->downscale);
    if (request->outlined != LQ_NONE)
        result->outline =
            lq_outline_layer_draw(request, result->downscale, self->frames.frame, rays);
    lq_ray_scene_cache_unlock(self->rays);
    return TRUE;
}

gboolean lq_view_renderer_draw(LqViewRenderer *self, LqViewResult *result,
                               const LqSharingId *sharing, GCancellable *cancellable,
                               GError **error) {
    const LqViewRequest *request = &result->request;
    LqRenderRequest image = {.view = &request->main.view,
                             .monitor.cancellable = cancellable,
                             .is_urgent = cancellable != NULL};
    LqRenderRequest inset = image;
    inset.view = &request->inset.view;
    return lq_frame_cache_sample(&self->frames, &request->snapshot, error) &&
           draw_layer(self, &result->image, &request->main, image, sharing, error) &&
           draw_layer(self, &result->inset, &request->inset, inset, NULL, error) &&
           draw_guides(self, result, error);
}

gboolean lq_view_renderer_draw_image(LqViewRenderer *self, LqViewResult *result,
                                     LqRenderRequest request, GError **error) {
    if (!lq_frame_cache_sample(&self->frames, &result->request.snapshot, error))
        return FALSE;

    return draw_layer(self, &result->image, &result->request.main, request, NULL, error);
}
