/* The converged profile: each sample is a whole rasterised image, with its own time, lens position,
 * light positions and sky direction. */
#include "lights/sky-sampler.h"
#include "rasterizer.h"
#include "shutter.h"
#include "vulkan/draw/sample-layers.h"

#define SKY_ROWS 128

enum { DIMENSION_SKY = LQ_DIMENSION_FREE, DIMENSION_LIGHTS };

typedef struct {
    LqRasterizer *rasterizer;
    const LqRenderRequest *request;
    const LqRenderSettings *settings;
    guint32 key;
    LqShutter *shutter;
    const LqSkySampler *sky; /* NULL where no light of the sky can be blocked */
    LqSample2D bias;         /* of the mean of the samples, from the pixel's centre */
} Accumulation;

/* All pixels share their sample positions, so any bias would shift the image off its intrinsics. */
static LqSample2D measure_bias(guint32 key, guint count) {
    double u = 0, v = 0;
    for (guint i = 0; i < count; i++) {
        LqSample2D sample = lq_sample_get(key, i, LQ_DIMENSION_PIXEL);
        u += sample.u;
        v += sample.v;
    }
    return (LqSample2D){(float)(u / count - 0.5), (float)(v / count - 0.5)};
}

static LqSample2D place_in_pixel(const Accumulation *job, guint index) {
    if (!job->settings->antialias)
        return (LqSample2D){0.5F, 0.5F};
    LqSample2D sample = lq_sample_get(job->key, index, LQ_DIMENSION_PIXEL);
    return (LqSample2D){sample.u - job->bias.u, sample.v - job->bias.v};
}

static void pose_lights(const Accumulation *job, guint index) {
    LqPosedLights *lights = job->rasterizer->lights;
    lq_posed_lights_pose(lights, job->shutter->frame);
    lq_posed_lights_jitter(lights, lq_hash_combine(job->key, DIMENSION_LIGHTS), index);
    if (!job->sky)
        return;
    LqSkySample pick =
        lq_sky_sampler_sample(job->sky, lq_sample_get(job->key, index, DIMENSION_SKY));
    lq_posed_lights_test_sky(lights, pick.direction, pick.weight);
}

static gboolean draw_sample(const Accumulation *job, guint index, GError **error) {
    const LqRenderSettings *settings = job->settings;
    if (!lq_shutter_seek(job->shutter, lq_sample_get(job->key, index, LQ_DIMENSION_TIME).u, error))
        return FALSE;
    if (index == 0 || lq_shutter_moves(job->shutter))
        lq_posed_scene_pose(job->rasterizer->posed, job->shutter->frame);
    pose_lights(job, index);
    LqSample2D pixel = place_in_pixel(job, index);
    LqSample2D lens = lq_sample_to_disc(lq_sample_get(job->key, index, LQ_DIMENSION_LENS));
    LqCamera camera = lq_camera_make(&job->shutter->view, settings->width, settings->height);
    LqView view = lq_camera_jitter(&camera, pixel.u, pixel.v, lens.u, lens.v);
    LqRenderRequest sample = {.view = &view, .monitor = job->request->monitor};
    return lq_rasterizer_run(job->rasterizer, &sample, settings, 1, index, error);
}

gboolean lq_rasterizer_converge(LqRenderer *renderer, const LqRenderRequest *request,
                                const LqRenderSettings *settings, LqFilm *film, GError **error) {
    LqRasterizer *rasterizer = (LqRasterizer *)renderer;
    g_auto(LqShutter) shutter = {0};
    if (!lq_shutter_open(&shutter, request, settings, error))
        return FALSE;
    g_autoptr(LqSkySampler) sky =
        settings->shadows ? lq_sky_sampler_new(&rasterizer->gpu_scene->scene->environment, SKY_ROWS)
                          : NULL;
    guint32 key = lq_sample_key(settings->seed, request->number);
    Accumulation job = {
        rasterizer, request, settings, key, &shutter, sky, measure_bias(key, settings->samples)};
    for (guint i = 0; i < settings->samples; i++)
        if (!draw_sample(&job, i, error) ||
            !lq_monitor_report(&request->monitor, i + 1, settings->samples, error))
            return FALSE;
    const void *sums = lq_render_targets_read_back(&rasterizer->targets, &rasterizer->gpu, error);
    if (sums)
        lq_sample_layers_add_to_film(sums, film);
    return sums != NULL;
}
