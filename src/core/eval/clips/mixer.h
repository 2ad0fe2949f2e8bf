/* All the clips of one binding, laid out for sampling. Its plan owns it. Sampling allocates
 * nothing, and keeps no state.
 *
 * A pose is an array with the numbers of each channel that any of the clips animates: rotations
 * first, then what is mixed linearly, then flags. */
#pragma once

#include "eval/plan-private.h"

#define LQ_MAX_OVERLAPPING_CLIPS 4

typedef struct {
    LqCurve curve;
    guint offset; /* in a pose */
} LqPoseCurve;

typedef struct {
    const LqAnimation *source;
    LQ_LIST_OF(LqPoseCurve) curves;
    /* If it travels, `root` is the offset of the translation that does so, else LQ_NONE. These
     * vectors are in that joint's parent's space. A displacement's dot product with `measure` is
     * the part of `travel` that it covers. */
    guint root;
    LqVec3 first, travel, measure;
    LqVec3 carried; /* the same travel, for the mixer's root */
} LqMixerAnimation;

typedef struct {
    const char *id;
    const LqClip *clip;
    const LqMixerAnimation *animation;
    LqRatio timebases;      /* the animation's ticks in one of the sequence's */
    LqTick fade_end;        /* from its start to here, its weight rises from 0 to 1 */
    double ticks_per_metre; /* of the animation, if a rail paces it; else 0 */
    double start_distance;  /* along the rails */
    /* If its root motion carries on: for so many seconds, at this velocity. */
    double travel_seconds;
    LqVec3 velocity;
} LqPlanClip;

/* A time in which no clip starts or ends. In a gap between clips, it has the one before. */
typedef struct {
    LqTick start;
    guint count;
    const LqPlanClip *clips[LQ_MAX_OVERLAPPING_CLIPS]; /* in the order that they start */
    LqVec3 travelled;                                  /* by its start */
} LqMixerSegment;

typedef struct {
    guint slot, width; /* in a frame's numbers */
    guint target;
    LqChannel channel;
} LqMixerChannel;

struct LqMixer {
    LQ_LIST_OF(LqMixerChannel) channels; /* in the order of a pose */
    LqIndices slots;                     /* for each number of a pose */
    guint first_linear, first_flag;      /* offsets in a pose */
    guint root; /* likewise, of the translation that is carried; or LQ_NONE */
    double ticks_per_second;
    LQ_LIST_OF(LqMixerSegment) segments;
    LqPlanRails rails; /* that its binding follows */
};

/* Replaces its channels' base values in a frame's `numbers`. `scratch` has room for two poses. */
void lq_mixer_sample(const LqMixer *mixer, LqTime scene, double *numbers, double *scratch);

const LqMixerSegment *lq_mixer_find_segment(const LqMixer *mixer, LqTime scene);
/* A clip's share of the mix, at `part` of the way from the segment's start to `scene`. */
double lq_mixer_segment_get_weight(const LqMixerSegment *segment, guint index, LqTime scene,
                                   double part);
/* In the animation's ticks. Before and after the clip, its ends hold. */
LqTime lq_mixer_get_animation_time(const LqMixer *mixer, const LqPlanClip *played, LqTime scene);
/* How far the root has been carried by a time in the segment, or at its end. */
LqVec3 lq_mixer_get_travel(const LqMixer *mixer, const LqMixerSegment *segment, LqTime scene);
/* Metres along the rails, from the start of the first. */
double lq_mixer_get_distance(const LqMixer *mixer, LqTime scene);
