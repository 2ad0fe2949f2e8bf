/* When a plan's sounds are heard. It decodes nothing. Safe on any thread. */
#pragma once

#include "eval/plan.h"

/* An unbroken stretch of one sound. A child's sound has one for each instance, loop and shot. */
typedef struct {
    LqTimeSpan film; /* of the root */
    const char *id;
    const LqSound *sound;
    const LqSequence *sequence; /* that has the sound, and whose ticks its members count */
    LqTime elapsed;             /* of the sound, in those ticks, at the start of `film` */
    double speed;               /* seconds of the sound in one of the film */
} LqSoundCue;

typedef LQ_LIST_OF(LqSoundCue) LqSoundCues;

/* Of the sounds that are not muted, in order of their starts. Borrowed. */
LqSoundCues lq_plan_get_cues(const LqPlan *plan);

/* Reads a factor such as "0.5", or decibels such as "-6 dB". */
gboolean lq_gain_parse(const char *text, double *out);

/* With its fades, at so many seconds of the film after the cue's start. */
static inline double lq_cue_get_gain(const LqSoundCue *cue, double seconds) {
    const LqSound *sound = cue->sound;
    double ticks = lq_time_since(cue->elapsed, 0) +
                   seconds * cue->speed * (double)cue->sequence->ticks_per_second;
    return sound->gain * lq_fade_at(ticks, sound->duration, sound->fade_in, sound->fade_out);
}

/* Seconds into the file, at the same time. */
static inline double lq_cue_get_position(const LqSoundCue *cue, double seconds) {
    return (lq_time_since(cue->elapsed, 0) + (double)cue->sound->source_start) /
               (double)cue->sequence->ticks_per_second +
           seconds * cue->speed;
}
