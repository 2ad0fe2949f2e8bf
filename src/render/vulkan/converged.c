/* The converged profile: each sample is a whole rasterised image, with its own time, lens position,
 * light positions and sky direction. */
#include "lights/sky-sampler.h"
#include "rasterizer.h"
#include "sample-views.h"
#include "vulkan/draw/sample-layers.h"

#define SKY_ROWS 128

typedef struct {
    LqRasterizer *rasterizer;
    const LqRenderRequest *request;
    LqSampleViews *views;
    const LqSkySampler *sky; /* NULL where no light of the sky can be blocked */
} Accumulation;

static void pose_lights(const Accumulation *job, guint index) {
    LqPosedLights *lights = job->rasterizer->lights;
    guint32 key = job->views->key;
    lq_posed_lights_pose(lights, job->views->shutter.frame);
    lq_posed_lights_jitter(lights, lq_hash_combine(key, LQ_DIMENSION_LIGHTS), index);
    if (!job->sky)
        return;
    LqSkySample pick = lq_sky_sampler_sample(job->sky, lq_sample_get(key, index, LQ_DIMENSION_SKY));
    lq_posed_lights_test_sky(lights, pick.direction, pick.weight);
}

static gboolean draw_sample(const Accumulation *job, guint index, GError **error) {
    LqView view;
    if (!lq_sample_views_seek(job->views, index, &view, error))
        return FALSE;
    if (index == 0 || lq_shutter_moves(&job->views->shutter))
        lq_posed_scene_pose(job->rasterizer->posed, job->views->shutter.frame);
    pose_lights(job, index);
    LqRenderRequest sample = {.view = &view, .monitor = job->request->monitor};
    return lq_rasterizer_run(job->rasterizer, &sample, job->views->settings, 1, index, error);
}

gboolean lq_rasterizer_converge(LqRenderer *renderer, const LqRenderRequest *request,
                                const LqRenderSettings *settings, LqFilm *film, GError **error) {
    LqRasterizer *rasterizer = (LqRasterizer *)renderer;
    g_auto(LqSampleViews) views = {0};
    if (!lq_sample_views_init(&views, request, settings, error))
        return FALSE;
    g_autoptr(LqSkySampler) sky =
        settings->shadows ? lq_sky_sampler_new(&renderer->scene->environment, SKY_ROWS) : NULL;
    Accumulation job = {rasterizer, request, &views, sky};
    for (guint i = 0; i < settings->samples; i++)
        if (!draw_sample(&job, i, error) ||
            !lq_monitor_report(&request->monitor, i + 1, settings->samples, error))
            return FALSE;
    const void *sums = lq_render_targets_read_back(&rasterizer->targets, &rasterizer->gpu, error);
    if (sums)
        lq_sample_layers_add_to_film(sums, film);
    return sums != NULL;
}
