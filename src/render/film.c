#include "film.h"

#include "image/srgb.h"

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
    g_clear_pointer(&result->linear, lq_linear_image_free);
}

static float saturate(float x) {
    return x > 0 ? MIN(x, 1) : 0;
}

/* Khronos PBR Neutral, as in vulkan/shaders/include/display.glsl. */
static void map_neutral(float light[3]) {
    const float reflection = 0.04F, knee = 0.8F - reflection, fading = 0.15F;
    float least = MIN(MIN(light[0], light[1]), MIN(light[2], 2 * reflection));
    float offset = least - least * least / (4 * reflection);
    float peak = MAX(MAX(MAX(light[0], light[1]), light[2]) - offset, knee);
    float mapped = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    float kept = 1 / (fading * (peak - mapped) + 1);
    for (int i = 0; i < 3; i++)
        light[i] = mapped * (1 - kept) + (light[i] - offset) * (mapped / peak) * kept;
}

/* sRGB with straight alpha, 0 to 1. */
static void tone_map_pixel(const LqFilmPixel *pixel, const LqRenderSettings *settings, float gain,
                           float shown[4]) {
    float samples = (float)settings->samples;
    float covered = settings->transparent ? MAX(pixel->alpha, 1e-9F) : samples;
    for (int i = 0; i < 3; i++)
        shown[i] = CLAMP(pixel->lit[i] / covered * gain, 0, 1e9F);
    if (settings->tone_map == LQ_TONE_MAP_NEUTRAL)
        map_neutral(shown);
    for (int i = 0; i < 3; i++)
        shown[i] = (float)lq_srgb_encode(saturate(shown[i] + pixel->flat[i] / covered));
    shown[3] = saturate(covered / samples);
}

static void store_pixel(LqImage *image, gsize pixel, const float shown[4]) {
    for (gsize i = 0; i < 4; i++)
        if (image->bits == 16)
            ((guint16 *)image->pixels)[4 * pixel + i] = (guint16)lrintf(shown[i] * G_MAXUINT16);
        else
            ((guint8 *)image->pixels)[4 * pixel + i] = (guint8)lrintf(shown[i] * G_MAXUINT8);
}

LqRenderResult lq_film_resolve(const LqFilm *film, const LqRenderSettings *settings, double gain) {
    LqRenderResult result = {
        lq_image_new(film->width, film->height, settings->bits, settings->transparent),
        lq_linear_image_new(film->width, film->height)};
    float samples = (float)settings->samples;
    for (gsize i = 0; i < (gsize)film->width * film->height; i++) {
        const LqFilmPixel *pixel = &film->pixels[i];
        float shown[4], *linear = result.linear->pixels[i];
        tone_map_pixel(pixel, settings, (float)gain, shown);
        store_pixel(result.display, i, shown);
        for (int channel = 0; channel < 3; channel++)
            linear[channel] = (pixel->lit[channel] + pixel->flat[channel]) / samples;
        linear[3] = settings->transparent ? saturate(pixel->alpha / samples) : 1;
    }
    return result;
}

guint64 lq_film_measure(const LqRenderSettings *settings) {
    return (guint64)settings->width * settings->height *
           (sizeof(LqFilmPixel) + sizeof(float[4]) + settings->bits / 2);
}
