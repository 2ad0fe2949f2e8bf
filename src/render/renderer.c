#include "backend.h"

gboolean lq_device_check_job(const LqDevice *device, const LqScene *scene,
                             const LqRenderSettings *settings, guint64 *bytes, GError **error) {
    return device->backend->check_job(device, scene, settings, bytes, error);
}

LqRenderer *lq_renderer_new(LqDevice *device, const LqScene *scene, const LqMonitor *monitor,
                            GError **error) {
    const LqBackend *backend = device->backend;
    g_autoptr(LqRenderer) renderer = g_malloc0(backend->renderer_size);
    renderer->device = lq_device_ref(device);
    if ((backend->init_renderer && !backend->init_renderer(renderer, error)) ||
        !lq_renderer_set_scene(renderer, scene, monitor, error))
        return NULL;
    return g_steal_pointer(&renderer);
}

void lq_renderer_free(LqRenderer *renderer) {
    renderer->device->backend->clear_renderer(renderer);
    g_clear_pointer(&renderer->scene, lq_scene_unref);
    lq_device_unref(renderer->device);
    g_free(renderer);
}

gboolean lq_renderer_set_scene(LqRenderer *renderer, const LqScene *scene, const LqMonitor *monitor,
                               GError **error) {
    if (scene == renderer->scene)
        return TRUE;
    if (!renderer->device->backend->set_scene(renderer, scene, monitor ? monitor : &(LqMonitor){0},
                                              error))
        return FALSE;
    g_clear_pointer(&renderer->scene, lq_scene_unref);
    renderer->scene = lq_scene_ref(scene);
    return TRUE;
}

const LqScene *lq_renderer_get_scene(const LqRenderer *renderer) {
    return renderer->scene;
}

static gboolean render_sampled(LqRenderer *renderer, const LqRenderRequest *request,
                               LqRenderSettings settings, LqRenderResult *out, GError **error) {
    settings.samples = lq_render_settings_count_samples(&settings);
    g_autoptr(LqFilm) film = lq_film_new(settings.width, settings.height, error);
    if (!film || !renderer->device->backend->accumulate(renderer, request, &settings, film, error))
        return FALSE;
    *out = lq_film_resolve(film, &settings,
                           lq_render_request_get_gain(request, renderer->scene, &settings));
    return TRUE;
}

gboolean lq_renderer_render(LqRenderer *renderer, const LqRenderRequest *request,
                            const LqRenderSettings *settings, LqRenderResult *out, GError **error) {
    const LqWorld *world = lq_plan_get_world(lq_frame_get_plan(request->frame));
    *out = (LqRenderResult){0};
    g_return_val_if_fail(world->nodes.count == renderer->scene->world->nodes.count, FALSE);
    g_return_val_if_fail(request->view || lq_frame_get_shot(request->frame), FALSE);
    g_return_val_if_fail(lq_device_can_draw(renderer->device, settings->profile), FALSE);
    if (g_cancellable_set_error_if_cancelled(request->monitor.cancellable, error))
        return FALSE;
    if (settings->profile != LQ_PROFILE_RASTER)
        return render_sampled(renderer, request, *settings, out, error);
    out->display = renderer->device->backend->draw(renderer, request, settings, error);
    return out->display != NULL;
}

LqSharedImage *lq_renderer_share(LqRenderer *renderer, const LqRenderRequest *request,
                                 const LqRenderSettings *settings, GError **error) {
    g_return_val_if_fail(settings->profile == LQ_PROFILE_RASTER && settings->bits == 8, NULL);
    return renderer->device->backend->draw_shared(renderer, request, settings, error);
}
