/* A plan's sounds, mixed to stereo. Each sample is a pure function of its number, so a part of the
 * film has the same samples as the whole. Immutable and counted, so any thread may mix from one. */
#pragma once

#include "media.h"

#define LQ_USUAL_SAMPLE_RATE 48000

typedef struct LqSoundtrack LqSoundtrack;

/* Of the sounds that `media` has decoded so far. A `rate` of 0 is that of the files if they agree
 * on 44.1, 48, 88.2 or 96 kHz, and else 48 kHz. */
LqSoundtrack *lq_soundtrack_new(const LqPlan *plan, LqMedia *media, guint rate);
LqSoundtrack *lq_soundtrack_ref(LqSoundtrack *soundtrack);
void lq_soundtrack_unref(LqSoundtrack *soundtrack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSoundtrack, lq_soundtrack_unref)

guint lq_soundtrack_get_rate(const LqSoundtrack *soundtrack);
/* The number of the sample nearest to a film time. Sample 0 is at frame 0. */
gint64 lq_soundtrack_find_sample(const LqSoundtrack *soundtrack, LqTime film);
/* Fills `count` pairs of left and right. It does not limit them to -1 to 1. */
void lq_soundtrack_mix(const LqSoundtrack *soundtrack, gint64 first, guint count, float *out);
