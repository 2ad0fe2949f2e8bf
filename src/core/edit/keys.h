/* Commands on many keys at once, in scene time. A key that no longer exists is skipped, and a
 * locked track refuses the whole command. `placed`, if given, gains an LqKeyRef for each key's new
 * place; its lane names live as long as the command's arguments. */
#pragma once

#include "edit/lane.h"

/* Moves each key by `to - from`. A key may not land on one that stays. */
LqSequence *lq_edit_move_keys(const LqSequence *sequence, LqKeyRefs keys, LqTick from, LqTime to,
                              GArray *placed, LqProblems *problems);
/* Stretches time about `pivot` so that `from` comes to `to`, on the same side of it. Keys land on
 * the nearest tick, and slopes follow, so the curve keeps its shape. */
LqSequence *lq_edit_scale_keys(const LqSequence *sequence, LqKeyRefs keys, LqTick pivot,
                               LqTick from, LqTime to, GArray *placed, LqProblems *problems);
/* Any change of the keys' times. */
typedef struct {
    gboolean (*move)(LqTick *tick, gconstpointer data); /* FALSE where there is no such time */
    gconstpointer data;
    LqRatio stretch; /* how much longer their spans become, which the slopes follow */
} LqKeyWarp;

/* The timebase has been multiplied by `factor` since `keys` were named. */
LqSequence *lq_edit_warp_keys(const LqSequence *sequence, LqKeyRefs keys, guint64 factor,
                              const LqKeyWarp *warp, GArray *placed, LqProblems *problems);

/* Keys of any revision of any sequence, whatever its timebase. */
typedef struct {
    const LqSequence *source;
    LqKeyRefs keys;
    LqTick anchor;   /* the tick of `source` that a paste puts at its time */
    LqTimeSpan near; /* the film times where the keys were selected, as in retime.h */
} LqKeyCopy;

/* Copies keys in, over any at the same ticks: into the lane `onto` if that is given, else into the
 * lane of the same name, else into a track for the same binding and channel. `time` is a film time,
 * and the keys keep the gaps that the film showed between them. */
LqSequence *lq_edit_paste_keys(const LqSequence *sequence, const LqKeyCopy *copy, LqTime time,
                               const char *onto, GArray *placed, LqProblems *problems);

/* Changes a key in place, all but its tick. What it points the key at must outlive the command. */
typedef void (*LqKeyFunc)(LqKey *key, const LqLane *lane, gconstpointer data);
LqSequence *lq_edit_change_keys(const LqSequence *sequence, LqKeyRefs keys, LqKeyFunc change,
                                gconstpointer data, LqProblems *problems);

/* Bools and enums only step, so their keys stay as they are. */
LqSequence *lq_edit_set_interpolation(const LqSequence *sequence, LqKeyRefs keys,
                                      LqInterpolation interpolation, LqProblems *problems);
/* Adds to each key of the offset's shape. A quaternion turns them, in the parent's axes. */
LqSequence *lq_edit_offset_keys(const LqSequence *sequence, LqKeyRefs keys, LqValue offset,
                                LqProblems *problems);
/* Stores only the slopes that this kind of tangents uses. */
void lq_key_set_tangents(LqKey *key, LqTangents tangents, LqValue in, LqValue out);
