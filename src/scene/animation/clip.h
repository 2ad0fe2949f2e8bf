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
    guint merged_keys, jumps; /* made from keys with repeated times */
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

/* Changes the keys into ones that a track of `property` can hold, and reports how. FALSE where the
 * curve is to be left out. `base` is the channel's value without it. */
gboolean lq_clip_conform_curve(LqClip *clip, LqClipCurve *curve, const LqProperty *property,
                               const LqValue *base, LqProblems *problems);
/* Once for all curves, because an exporter that repeats times does so in most of them. */
void lq_clip_report_repeats(const LqClip *clip, LqProblems *problems);
