#include "sample-views.h"

#include "camera/camera.h"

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

gboolean lq_sample_views_init(LqSampleViews *views, const LqRenderRequest *request,
                              const LqRenderSettings *settings, GError **error) {
    views->key = lq_sample_key(settings->seed, request->number);
    views->settings = settings;
    views->bias = measure_bias(views->key, settings->samples);
    return lq_shutter_open(&views->shutter, request, settings, error);
}

void lq_sample_views_clear(LqSampleViews *views) {
    lq_shutter_clear(&views->shutter);
}

static LqSample2D place_in_pixel(const LqSampleViews *views, guint index) {
    if (!views->settings->antialias)
        return (LqSample2D){0.5F, 0.5F};
    LqSample2D sample = lq_sample_get(views->key, index, LQ_DIMENSION_PIXEL);
    return (LqSample2D){sample.u - views->bias.u, sample.v - views->bias.v};
}

gboolean lq_sample_views_seek(LqSampleViews *views, guint index, LqView *view, GError **error) {
    if (!lq_shutter_seek(&views->shutter, lq_sample_get(views->key, index, LQ_DIMENSION_TIME).u,
                         error))
        return FALSE;
    LqSample2D pixel = place_in_pixel(views, index);
    LqSample2D lens = lq_sample_to_disc(lq_sample_get(views->key, index, LQ_DIMENSION_LENS));
    LqCamera camera =
        lq_camera_make(&views->shutter.view, views->settings->width, views->settings->height);
    *view = lq_camera_jitter(&camera, pixel.u, pixel.v, lens.u, lens.v);
    return TRUE;
}
