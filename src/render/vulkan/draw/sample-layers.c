#include "sample-layers.h"

void lq_sample_layers_add_to_film(const float (*sums)[4], LqFilm *film) {
    gsize count = (gsize)film->width * film->height;
    for (gsize i = 0; i < count; i++) {
        const float *layers[LQ_SAMPLE_LAYER_COUNT];
        for (gsize layer = 0; layer < LQ_SAMPLE_LAYER_COUNT; layer++)
            layers[layer] = sums[layer * count + i];
        LqFilmPixel *pixel = &film->pixels[i];
        for (int channel = 0; channel < 3; channel++) {
            float tested = layers[LQ_SAMPLE_LAYER_SKY_TESTED][channel];
            float open = tested > 0 ? layers[LQ_SAMPLE_LAYER_SKY_OPEN][channel] / tested : 1;
            pixel->lit[channel] +=
                layers[LQ_SAMPLE_LAYER_LIT][channel] + layers[LQ_SAMPLE_LAYER_SKY][channel] * open;
            pixel->flat[channel] += layers[LQ_SAMPLE_LAYER_FLAT][channel];
        }
        pixel->alpha += layers[LQ_SAMPLE_LAYER_LIT][3];
    }
}
