/* What one converged sample leaves in each pixel, and how samples add up.
 *
 * A sample lights surfaces by the whole, unblocked sky, and tests one direction of it against a
 * shadow map. In the end the sky's light is scaled by the share of the tests that passed. So a
 * surface in the open, and one that is shut in, have no noise at all. */
#pragma once

#include "film.h"

/* Each plate is a picture of four floats a pixel, of which the last is alpha. */
enum {
    LQ_PLATE_LIT,      /* radiance, apart from that of LQ_PLATE_SKY */
    LQ_PLATE_FLAT,     /* unlit colours and the background */
    LQ_PLATE_SKY,      /* what surfaces would reflect of an unblocked sky */
    LQ_PLATE_OPENNESS, /* the weight of the tested direction if it is open, and its weight */
    LQ_PLATE_COUNT,
};

typedef struct {
    float sky[3], open, tested;
} LqSkySums;

/* Belongs to one thread at a time, and borrows its film. */
typedef struct {
    LqFilm *film;
    LqSkySums *sky; /* one a pixel */
} LqPlateSums;

LqPlateSums lq_plate_sums_new(LqFilm *film);
void lq_plate_sums_clear(LqPlateSums *sums);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqPlateSums, lq_plate_sums_clear)

/* `plates` are one after the other, each of the film's size. */
void lq_plate_sums_add(LqPlateSums *sums, const float (*plates)[4]);
/* After the last sample: adds the sky's light to the film. */
void lq_plate_sums_finish(LqPlateSums *sums);
