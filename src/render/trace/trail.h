/* A trail is the path of one sample of one pixel, from the camera on. Any number of threads may
 * follow their own. */
#pragma once

#include "bsdf.h"
#include "dome.h"
#include "emitters.h"
#include "film.h"

/* One posed moment, all borrowed. */
typedef struct {
    const LqRenderSettings *settings;
    const LqScenery *scenery;
    const LqEmitters *emitters;
    const LqDome *dome;
    const GArray *punctuals;
    LqEye eye;
} LqSet;

/* What a path draws random numbers for, anew at each surface. */
typedef enum {
    LQ_DICE_COVERAGE,
    LQ_DICE_BOUNCE,
    LQ_DICE_SURVIVAL,
    LQ_DICE_CHOICES, /* of punctual lights, and of an emitter */
    LQ_DICE_PUNCTUAL,
    LQ_DICE_EMITTER,
    LQ_DICE_SKY,
    LQ_DICE_COUNT,
} LqDice;

typedef struct {
    const LqSet *set;
    guint32 key, index; /* the pixel's, and the sample's */
    guint surfaces;     /* that it has left behind */
    guint bounces;      /* of those, all but the clear glass that it went through */
    /* It has gone only through glass, so it sees what the camera would: the background, unlit
     * colours as they are, and no backs of one-sided surfaces. */
    gboolean is_sight;
} LqTrail;

static inline LqSample lq_trail_roll(const LqTrail *trail, LqDice dice) {
    return lq_sample_get(trail->key, trail->index,
                         LQ_DIMENSION_FREE + trail->surfaces * LQ_DICE_COUNT + dice);
}

/* The share that multiple importance sampling gives to the way of picking with density `own`. */
static inline float lq_weigh_by_power(float own, float other) {
    float ratio = other / own;
    return 1 / (1 + ratio * ratio);
}

/* Adds sample `index` of the pixel. `key` is the pixel's own. */
void lq_trail_follow(const LqSet *set, guint x, guint y, guint32 key, guint32 index,
                     LqFilmPixel *sum);
