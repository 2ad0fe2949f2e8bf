/* One animation of a model, which clips play. Immutable and counted (lq_record_ref), so that every
 * placing of the model shares it, on any thread. */
#pragma once

#include "model/sequence.h"

#define LQ_ANIMATION_TICKS_PER_SECOND LQ_DEFAULT_TICKS_PER_SECOND

/* Curves whose keys have the same times share these, so sampling searches them once. */
typedef struct {
    LQ_LIST_OF(LqTick) ticks;
    LQ_LIST_OF(LqInterpolation) spans;
} LqKeyTimes;

typedef struct {
    guint node; /* its number in the model's file */
    const char *channel;
    guint times;      /* an index of the animation's */
    LqNumbers values; /* key after key */
    LqNumbers slopes; /* in, then out, for each key; none if no span is cubic */
} LqAnimationCurve;

typedef struct {
    const char *name; /* may be NULL */
    guint index;      /* in the model's file */
    LqTick length;    /* from 0 to the last key */
    LQ_LIST_OF(LqKeyTimes) times;
    LQ_LIST_OF(LqAnimationCurve) curves; /* those with the same times are together */
    const char *fault;                   /* why it cannot play, or NULL */
    const char *omission;                /* what of it was left out, or NULL */
} LqAnimation;

extern const LqForm lq_form_animation;

void lq_animation_unref(LqAnimation *animation);

static inline double lq_animation_get_seconds(const LqAnimation *animation) {
    return (double)animation->length / LQ_ANIMATION_TICKS_PER_SECOND;
}

/* Its name, or else such as "Animation 3". The caller frees it. */
char *lq_animation_get_label(const LqAnimation *animation);
/* Whether its lists agree with each other, which makes it safe to sample. */
gboolean lq_animation_is_valid(const LqAnimation *animation);
