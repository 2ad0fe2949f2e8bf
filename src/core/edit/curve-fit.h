/* Fits a curve of few keys to many samples. Pure functions, safe on any thread. */
#pragma once

#include "model/sequence.h"

typedef struct {
    LqTick tick;
    LqValue value; /* a number, a triple, or a unit quaternion */
} LqFitSample;

/* Of one shape, with ticks that rise strictly and lie within 2^53 of the first. */
typedef LQ_LIST_OF(LqFitSample) LqFitSamples;

typedef struct {
    guint64 ticks_per_second;
    double tolerance; /* a distance in the value's units; radians for rotations */
    /* Use linear keys if that needs no more of them. Otherwise keys are cubic. */
    gboolean may_be_linear;
    /* Optional. Keys go on samples at `origin + n * period` where they can. */
    LqTick origin, period;
    gboolean keeps_to_period; /* and on no others, even if that misses the tolerance */
} LqFitOptions;

/* Owns its keys, which point at nothing. */
typedef struct {
    LqKeys keys;
    double error; /* the largest at any sample */
} LqFit;

/* Each key is one of the samples, and the first and the last sample are keys. */
LqFit lq_fit_samples(LqFitSamples samples, const LqFitOptions *options);
void lq_fit_clear(LqFit *fit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqFit, lq_fit_clear)

/* What the span between two such keys gives at `tick`. */
LqValue lq_fit_sample_span(const LqKey *from, const LqKey *to, LqTick tick,
                           guint64 ticks_per_second);
/* The distance between two values of one shape, as `tolerance` measures it. */
double lq_fit_distance(const LqValue *a, const LqValue *b);
