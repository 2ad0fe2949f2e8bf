/* One animation of a glTF file before it becomes tracks. Private to this library. */
#pragma once

#include "base/source.h"
#include "gltf/gltf.h"
#include "model/sequence.h"

/* One channel of one node. */
typedef struct {
    guint node; /* its number in the file */
    char *channel;
    char *place;  /* in the file, for messages */
    GArray *keys; /* LqKey, at least one, on the animation's ticks; two may share a tick */
} LqGltfCurve;

typedef struct {
    const char *path;
    guint64 ticks_per_second;
    LqRange range;   /* from the first key to the last */
    GArray *curves;  /* LqGltfCurve */
    GArray *cameras; /* guint: the nodes that hold one, in the order of the file's cameras */
    gboolean
        is_damaged; /* a channel was unreadable, perhaps for a cause that was reported earlier */
} LqGltfAnimation;

/* `bytes` are what the absolute `path` holds, which must outlive the animation. `wanted` is an
 * index or a name. Times snap to the frames of `rate`, or else to those of a common rate. */
LqGltfAnimation *lq_gltf_animation_read(GBytes *bytes, const char *path, const char *wanted,
                                        LqRatio rate, LqSource *source, GCancellable *cancellable,
                                        LqProblems *problems);
/* The same from an open file, with whatever of it is readable, and no `cameras`. */
LqGltfAnimation *lq_gltf_read_animation(LqGltf *gltf, const LqJson *json, LqRatio rate);
void lq_gltf_animation_free(LqGltfAnimation *animation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqGltfAnimation, lq_gltf_animation_free)

/* The fewest ticks a second that hold the frames of `rate` and of every common rate. */
guint64 lq_gltf_animation_choose_timebase(LqRatio rate);
/* Snaps a binary32 time to a nearby frame: 0.041666668 s is exactly frame 1 at 24 fps. */
LqTick lq_gltf_snap_time(double seconds, LqRatio rate, guint64 ticks_per_second);

/* Separates keys that share a tick, and normalises rotations. FALSE where the curve is to be left
 * out. */
gboolean lq_gltf_curve_conform(const LqGltfAnimation *animation, LqGltfCurve *curve,
                               const LqProperty *property, LqProblems *problems);

/* assets.c: each animation of the file, for the nodes in `contents`. One that is damaged has a
 * fault, and does not stop the model. The caller releases the array of LqAnimation. */
GPtrArray *lq_gltf_make_animations(LqGltf *gltf, const LqSceneData *contents);

/* clamp.c */

/* The nearest value that is allowed. */
double lq_constraint_clamp(LqConstraint constraint, double part);
/* New keys, for the caller to free, that give at each tick what `keys` give, clamped. It changes
 * scales of 0 in `keys`. `base` is the channel's value without them. */
GArray *lq_keys_clamp(GArray *keys, LqConstraint constraint, const LqValue *base,
                      guint64 ticks_per_second);
