/* What one converged sample leaves in each pixel, and how samples add up.
 *
 * A sample lights surfaces by the whole, unblocked sky, and tests one direction of it against a
 * shadow map. In the end the sky's light is scaled by the share of the tests that passed. So a
 * surface in the open, and one that is shut in, have no noise at all. */
#pragma once

#include "film.h"

/* Each layer is an image of four floats a pixel, of which the last is alpha. */
enum {
    LQ_SAMPLE_LAYER_LIT,            /* radiance, apart from that of LQ_SAMPLE_LAYER_SKY */
    LQ_SAMPLE_LAYER_FLAT,           /* unlit colours and the background */
    LQ_SAMPLE_LAYER_SKY,            /* what surfaces would reflect of an unblocked sky */
    LQ_SAMPLE_LAYER_SKY_VISIBILITY, /* the tested weight if unoccluded, and that weight */
    LQ_SAMPLE_LAYER_COUNT,
};

typedef struct {
    float sky[3], open, tested;
} LqSkySums;

/* Belongs to one thread at a time, and borrows its film. */
typedef struct {
    LqFilm *film;
    LqSkySums *sky; /* one a pixel */
} LqSampleLayerSums;

LqSampleLayerSums lq_sample_layer_sums_new(LqFilm *film);
void lq_sample_layer_sums_clear(LqSampleLayerSums *sums);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqSampleLayerSums, lq_sample_layer_sums_clear)

/* `layers` are one after the other, each of the film's size. */
void lq_sample_layer_sums_add(LqSampleLayerSums *sums, const float (*layers)[4]);
/* After the last sample: adds the sky's light to the film. */
void lq_sample_layer_sums_finish(LqSampleLayerSums *sums);
