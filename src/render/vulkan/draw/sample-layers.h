/* What a sample leaves in each pixel, and how converged samples add up.
 *
 * A converged sample lights surfaces by the whole, unblocked sky, and tests one direction of it
 * against a shadow map. In the end the sky's light is scaled by the share of the tests that passed.
 * So a surface in the open, and one that is shut in, have no noise at all. */
#pragma once

#include "film.h"

/* Each layer is an image of four floats a pixel, of which the last is alpha. */
enum {
    LQ_SAMPLE_LAYER_LIT,        /* radiance, apart from that of LQ_SAMPLE_LAYER_SKY */
    LQ_SAMPLE_LAYER_FLAT,       /* unlit colours and the background */
    LQ_SAMPLE_LAYER_SKY,        /* what surfaces would reflect of an unblocked sky */
    LQ_SAMPLE_LAYER_SKY_TESTED, /* the weight of the tested direction */
    LQ_SAMPLE_LAYER_SKY_OPEN,   /* that weight, times the light that gets through */
    LQ_SAMPLE_LAYER_COUNT,
};

/* A raster frame has only the first layers, with the sky's light in LQ_SAMPLE_LAYER_LIT. */
#define LQ_RASTER_LAYER_COUNT LQ_SAMPLE_LAYER_SKY

/* `sums` are the layers' sums over all samples, one after the other, each of the film's size. */
void lq_sample_layers_add_to_film(const float (*sums)[4], LqFilm *film);
