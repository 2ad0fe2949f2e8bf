/* One animation of a glTF file before it becomes tracks. Private to this library. */
#pragma once

#include "base/source.h"
#include "model/sequence.h"

/* One channel of one node. */
typedef struct {
    guint node; /* its number in the file */
    char *channel;
    char *place;  /* in the file, for messages */
    GArray *keys; /* LqKey, at least one, on the clip's ticks; two may share a tick */
} LqClipCurve;

typedef struct {
    const char *path;
    guint64 ticks_per_second;
    LqRange range;   /* from the first key to the last */
    GArray *curves;  /* LqClipCurve */
    GArray *cameras; /* guint: the nodes that hold one, in the order of the file's cameras */
} LqClip;

/* `bytes` are what the absolute `path` holds, which must outlive the clip. `animation` is an index
 * or a name. Times snap to the frames of `rate`, or else to those of a common rate. */
LqClip *lq_clip_read(GBytes *bytes, const char *path, const char *animation, LqRatio rate,
                     LqSource *source, GCancellable *cancellable, LqProblems *problems);
void lq_clip_free(LqClip *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqClip, lq_clip_free)

/* The fewest ticks a second that hold the frames of `rate` and of every common rate. */
guint64 lq_clip_choose_timebase(LqRatio rate);
/* Snaps a binary32 time to a nearby frame: 0.041666668 s is exactly frame 1 at 24 fps. */
LqTick lq_clip_snap(double seconds, LqRatio rate, guint64 ticks_per_second);

/* Separates keys that share a tick, and normalises rotations. FALSE where the curve is to be left
 * out. */
gboolean lq_clip_conform_curve(const LqClip *clip, LqClipCurve *curve, const LqProperty *property,
                               LqProblems *problems);

/* clamp.c */

/* The nearest value that is allowed. */
double lq_constraint_clamp(LqConstraint constraint, double part);
/* New keys, for the caller to free, that give at each tick what `keys` give, clamped. It changes
 * scales of 0 in `keys`. `base` is the channel's value without them. */
GArray *lq_keys_clamp(GArray *keys, LqConstraint constraint, const LqValue *base,
                      guint64 ticks_per_second);
