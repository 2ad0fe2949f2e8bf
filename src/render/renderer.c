#include "renderer.h"

#include "trace/tracer.h"
#include "vulkan/job.h"
#include "vulkan/rasterizer.h"

struct LqRenderer {
    LqScene *scene;
    LqRasterizer *rasterizer; /* NULL where there is no device */
    LqTracer *tracer;         /* NULL until it is needed; it may hold an earlier scene */
};

gboolean lq_device_check_job(const LqDevice *device, const LqScene *scene,
                             const LqRenderSettings *settings, guint64 *bytes, GError **error) {
    *bytes = 0;
    if (!lq_render_settings_check(settings, error))
        return FALSE;
    if (settings->profile == LQ_RENDER_PATHTRACED)
        return lq_tracer_check_job(scene, settings, bytes, error);
    return lq_rasterizer_check_job(device, scene, settings, bytes, error);
}

static gboolean load_tracer(LqRenderer *renderer, const LqScene *scene, const LqMonitor *monitor,
                            GError **error) {
    if (renderer->tracer && lq_tracer_get_scene(renderer->tracer) == scene)
        return TRUE;
    LqTracer *tracer = lq_tracer_new(scene, renderer->tracer, monitor, error);
    if (!tracer)
        return FALSE;
    g_clear_pointer(&renderer->tracer, lq_tracer_free);
    renderer->tracer = tracer;
    return TRUE;
}

gboolean lq_renderer_set_scene(LqRenderer *renderer, const LqScene *scene, LqProgressFunc progress,
                               gpointer data, GCancellable *cancellable, GError **error) {
    LqMonitor monitor = {progress, data, cancellable};
    if (renderer->rasterizer
            ? !lq_rasterizer_set_scene(renderer->rasterizer, scene, &monitor, error)
            : !load_tracer(renderer, scene, &monitor, error))
        return FALSE;
    LqScene *before = renderer->scene;
    renderer->scene = lq_scene_ref(scene);
    g_clear_pointer(&before, lq_scene_unref);
    return TRUE;
}

LqRenderer *lq_renderer_new(LqDevice *device, const LqScene *scene, LqProgressFunc progress,
                            gpointer data, GCancellable *cancellable, GError **error) {
    g_autoptr(LqRenderer) renderer = g_new0(LqRenderer, 1);
    renderer->rasterizer = device ? lq_rasterizer_new(device, error) : NULL;
    if ((device && !renderer->rasterizer) ||
        !lq_renderer_set_scene(renderer, scene, progress, data, cancellable, error))
        return NULL;
    return g_steal_pointer(&renderer);
}

void lq_renderer_free(LqRenderer *renderer) {
    g_clear_pointer(&renderer->rasterizer, lq_rasterizer_free);
    g_clear_pointer(&renderer->tracer, lq_tracer_free);
    g_clear_pointer(&renderer->scene, lq_scene_unref);
    g_free(renderer);
}

/* Adds all of the take's samples to the film. */
static gboolean expose(LqRenderer *renderer, const LqTake *take, const LqRenderSettings *settings,
                       LqFilm *film, GError **error) {
    if (settings->profile == LQ_RENDER_CONVERGED)
        return lq_rasterizer_converge(renderer->rasterizer, take, settings, film, error);
    /* The take's monitor hears of samples, not of textures. */
    LqMonitor loading = {.cancellable = take->monitor.cancellable};
    return load_tracer(renderer, renderer->scene, &loading, error) &&
           lq_tracer_expose(renderer->tracer, take, settings, film, error);
}

gboolean lq_renderer_render(LqRenderer *renderer, const LqTake *take,
                            const LqRenderSettings *settings, LqPrint *out, GError **error) {
    const LqWorld *world = lq_plan_get_world(lq_frame_get_plan(take->frame));
    *out = (LqPrint){0};
    g_return_val_if_fail(world->nodes.count == renderer->scene->world->nodes.count, FALSE);
    g_return_val_if_fail(take->view || lq_frame_get_shot(take->frame), FALSE);
    g_return_val_if_fail(renderer->rasterizer || settings->profile == LQ_RENDER_PATHTRACED, FALSE);
    if (!lq_render_settings_check(settings, error) ||
        g_cancellable_set_error_if_cancelled(take->monitor.cancellable, error))
        return FALSE;
    if (settings->profile == LQ_RENDER_RASTER) {
        out->display = lq_rasterizer_draw(renderer->rasterizer, take, settings, error);
        return out->display != NULL;
    }
    g_autoptr(LqFilm) film = lq_film_new(settings->width, settings->height, error);
    if (!film || !expose(renderer, take, settings, film, error))
        return FALSE;
    *out = lq_film_develop(film, settings, lq_take_get_gain(take, renderer->scene, settings));
    return TRUE;
}

LqImage *lq_renderer_draw(LqRenderer *renderer, const LqFrame *frame, const LqView *view,
                          const LqRenderSettings *settings, GError **error) {
    g_auto(LqPrint) print = {0};
    lq_renderer_render(renderer, &(LqTake){frame, view}, settings, &print, error);
    return g_steal_pointer(&print.display);
}

LqSharedImage *lq_renderer_share(LqRenderer *renderer, const LqTake *take,
                                 const LqRenderSettings *settings, GError **error) {
    g_return_val_if_fail(settings->profile == LQ_RENDER_RASTER && settings->bits == 8, NULL);
    if (!lq_render_settings_check(settings, error))
        return NULL;
    return lq_rasterizer_share(renderer->rasterizer, take, settings, error);
}
