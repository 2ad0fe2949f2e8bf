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

/* sRGB with straight alpha, 0 to 1. */
static void tone_map_pixel(const LqFilmPixel *pixel, const LqRenderSettings *settings, float gain,
                           float display[4]) {
    float samples = (float)settings->samples;
    float covered = settings->transparent ? MAX(pixel->alpha, 1e-9F) : samples;
    LqF4 lit = {0};
    for (int i = 0; i < 3; i++)
        lit[i] = CLAMP(pixel->lit[i] / covered * gain, 0, 1e9F);
    if (settings->tone_map == LQ_TONE_MAP_NEUTRAL)
        lit = lq_tone_map_neutral(lit);
    for (int i = 0; i < 3; i++)
        display[i] = (float)lq_srgb_encode(lq_saturate(lit[i] + pixel->flat[i] / covered));
    display[3] = lq_saturate(covered / samples);
}

static void store_pixel(LqImage *image, gsize pixel, const float display[4]) {
    for (gsize i = 0; i < 4; i++)
        if (image->bits == 16)
            ((guint16 *)image->pixels)[4 * pixel + i] = (guint16)lrintf(display[i] * G_MAXUINT16);
        else
            ((guint8 *)image->pixels)[4 * pixel + i] = (guint8)lrintf(display[i] * G_MAXUINT8);
}

LqRenderResult lq_film_resolve(const LqFilm *film, const LqRenderSettings *settings, double gain) {
    LqRenderResult result = {
        lq_image_new(film->width, film->height, settings->bits, settings->transparent),
        g_malloc_n((gsize)film->width * film->height, sizeof(float[4]))};
    float samples = (float)settings->samples;
    for (gsize i = 0; i < (gsize)film->width * film->height; i++) {
        const LqFilmPixel *pixel = &film->pixels[i];
        float display[4], *linear = result.linear[i];
        tone_map_pixel(pixel, settings, (float)gain, display);
        store_pixel(result.display, i, display);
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
