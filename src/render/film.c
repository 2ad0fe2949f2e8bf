#include "film.h"

#include "image/srgb.h"
#include "shading/tone-map.h"

LqFilm *lq_film_new(guint width, guint height, GError **error) {
    LqFilmPixel *pixels = g_try_new0(LqFilmPixel, (gsize)width * height);
    if (!pixels) {
        lq_fail(error, LQ_ERROR_UNSUPPORTED, _("There is not enough memory for an image of %ux%u"),
                width, height);
        return NULL;
    }
    LqFilm *film = g_new(LqFilm, 1);
    *film = (LqFilm){width, height, pixels};
    return film;
}

void lq_film_free(LqFilm *film) {
    g_free(film->pixels);
    g_free(film);
}

void lq_render_result_clear(LqRenderResult *result) {
    g_clear_pointer(&result->display, lq_image_unref);
    g_clear_pointer(&result->linear, g_free);
}

void lq_film_pixel_display(const LqFilmPixel *pixel, guint samples,
                           const LqRenderSettings *settings, float gain, LqImage *image,
                           gsize index) {
    float covered = settings->transparent ? MAX(pixel->alpha, 1e-9F) : (float)samples;
    LqF4 light =
        lq_display(lq_f4_load(pixel->lit, 0, 3) / covered, lq_f4_load(pixel->flat, 0, 3) / covered,
                   gain, settings->tone_map == LQ_TONE_MAP_NEUTRAL);
    for (gsize i = 0; i < 4; i++) {
        float value = i < 3 ? (float)lq_srgb_encode(lq_saturate(light[i]))
                            : lq_saturate(covered / (float)samples);
        long code = lrintf(value * (float)lq_image_get_max_code(image));
        if (image->bits == 16)
            ((guint16 *)image->pixels)[4 * index + i] = (guint16)code;
        else
            ((guint8 *)image->pixels)[4 * index + i] = (guint8)code;
    }
}

LqRenderResult lq_film_resolve(const LqFilm *film, const LqRenderSettings *settings, double gain) {
    LqRenderResult result = {
        lq_image_new(film->width, film->height, settings->bits, settings->transparent),
        g_malloc_n((gsize)film->width * film->height, sizeof(float[4]))};
    float samples = (float)settings->samples;
    for (gsize i = 0; i < (gsize)film->width * film->height; i++) {
        const LqFilmPixel *pixel = &film->pixels[i];
        float *linear = result.linear[i];
        lq_film_pixel_display(pixel, settings->samples, settings, (float)gain, result.display, i);
        for (int channel = 0; channel < 3; channel++)
            linear[channel] = (pixel->lit[channel] + pixel->flat[channel]) / samples;
        linear[3] = settings->transparent ? lq_saturate(pixel->alpha / samples) : 1;
    }
    return result;
}

guint64 lq_film_estimate_memory(const LqRenderSettings *settings) {
    return (guint64)settings->width * settings->height *
           (sizeof(LqFilmPixel) + sizeof(float[4]) + settings->bits / 2);
}
