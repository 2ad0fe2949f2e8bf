/* The buffer in which the sampled profiles accumulate, and its resolve to images. Threads may add
 * to different pixels at once. */
#pragma once

#include "render-request.h"

/* Sums over a pixel's samples, each multiplied by its alpha. */
typedef struct {
    float lit[3]; /* radiance before exposure, from lit surfaces and the panorama */
    float alpha;
    float flat[3]; /* unlit colours and the background, which are not exposed or tone-mapped */
} LqFilmPixel;

static inline void lq_film_pixel_add(LqFilmPixel *sum, const LqFilmPixel *more) {
    for (int i = 0; i < 3; i++) {
        sum->lit[i] += more->lit[i];
        sum->flat[i] += more->flat[i];
    }
    sum->alpha += more->alpha;
}

/* Averages, exposes and tone-maps a sum of `samples` into pixel `index` of the image. */
void lq_film_pixel_display(const LqFilmPixel *pixel, guint samples,
                           const LqRenderSettings *settings, float gain, LqImage *image,
                           gsize index);

typedef struct {
    guint width, height;
    LqFilmPixel *pixels; /* top row first */
} LqFilm;

/* All zero. NULL where the machine lacks the memory. */
LqFilm *lq_film_new(guint width, guint height, GError **error);
void lq_film_free(LqFilm *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqFilm, lq_film_free)

/* Owns both images. */
typedef struct {
    LqImage *display;
    /* Linear RGBA of the same size, with premultiplied alpha: the mean of `lit` plus `flat`. NULL
     * from the raster profile. */
    float (*linear)[4];
} LqRenderResult;

void lq_render_result_clear(LqRenderResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqRenderResult, lq_render_result_clear)

/* Averages, exposes and tone-maps a film that holds `settings->samples` in each pixel. */
LqRenderResult lq_film_resolve(const LqFilm *film, const LqRenderSettings *settings, double gain);
/* Bytes of the film and its result. */
guint64 lq_film_estimate_memory(const LqRenderSettings *settings);
