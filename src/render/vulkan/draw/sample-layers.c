#include "sample-layers.h"

static gsize count_pixels(const LqFilm *film) {
    return (gsize)film->width * film->height;
}

LqSampleLayerSums lq_sample_layer_sums_new(LqFilm *film) {
    return (LqSampleLayerSums){film, g_new0(LqSkySums, count_pixels(film))};
}

void lq_sample_layer_sums_clear(LqSampleLayerSums *sums) {
    g_clear_pointer(&sums->sky, g_free);
}

void lq_sample_layer_sums_add(LqSampleLayerSums *sums, const float (*layers)[4]) {
    gsize count = count_pixels(sums->film);
    for (gsize i = 0; i < count; i++) {
        LqFilmPixel *pixel = &sums->film->pixels[i];
        LqSkySums *sky = &sums->sky[i];
        for (int channel = 0; channel < 3; channel++) {
            pixel->lit[channel] += layers[LQ_SAMPLE_LAYER_LIT * count + i][channel];
            pixel->flat[channel] += layers[LQ_SAMPLE_LAYER_FLAT * count + i][channel];
            sky->sky[channel] += layers[LQ_SAMPLE_LAYER_SKY * count + i][channel];
        }
        pixel->alpha += layers[LQ_SAMPLE_LAYER_LIT * count + i][3];
        sky->open += layers[LQ_SAMPLE_LAYER_SKY_VISIBILITY * count + i][0];
        sky->tested += layers[LQ_SAMPLE_LAYER_SKY_VISIBILITY * count + i][1];
    }
}

void lq_sample_layer_sums_finish(LqSampleLayerSums *sums) {
    for (gsize i = 0; i < count_pixels(sums->film); i++) {
        const LqSkySums *sky = &sums->sky[i];
        float sky_visibility = sky->tested > 0 ? sky->open / sky->tested : 1;
        for (int channel = 0; channel < 3; channel++)
            sums->film->pixels[i].lit[channel] += sky->sky[channel] * sky_visibility;
    }
}
