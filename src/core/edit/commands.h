/* Editing commands. Each, here and in this folder's other headers, is a pure function that returns
 * a new revision for the caller to release, or NULL and a problem. Safe on any thread. */
#pragma once

#include "camera/view.h"
#include "edit/lane.h"
#include "model/world.h"

/* Sets or replaces a key at a scene time, making the track if there is none. A time between ticks
 * multiplies the whole timebase, exactly, so compare ticks_per_second before reusing a tick. */
LqSequence *lq_edit_set_key(const LqSequence *sequence, const char *binding, const char *channel,
                            LqTime time, LqValue value, LqProblems *problems);
/* NULL removes it. A field of view and a focal length replace each other. */
LqSequence *lq_edit_set_base(const LqSequence *sequence, const char *binding, const char *channel,
                             const LqValue *value, LqProblems *problems);

/* An empty track, with an id made from the binding's and the channel. */
LqSequence *lq_edit_add_track(const LqSequence *sequence, const char *binding, const char *channel,
                              LqProblems *problems);
/* The binding's track for the channel, which is added to `*revision` if there is none. On a refusal
 * both become NULL. */
const LqTrack *lq_edit_ensure_track(LqSequence **revision, const char *binding, const char *channel,
                                    LqProblems *problems);
/* As lq_edit_set_key, in a lane that exists. */
LqSequence *lq_edit_set_lane_key(const LqSequence *sequence, const char *lane, LqTime time,
                                 LqValue value, LqProblems *problems);
/* edit/keys.h has the other commands on many keys. */
LqSequence *lq_edit_delete_keys(const LqSequence *sequence, LqKeyRefs keys, LqProblems *problems);
LqSequence *lq_edit_set_locked(const LqSequence *sequence, const char *track, gboolean locked,
                               LqProblems *problems);
LqSequence *lq_edit_set_muted(const LqSequence *sequence, const char *track, gboolean muted,
                              LqProblems *problems);

/* A camera with `view` as its base. From the second on it also gets a cut, from `time` to the end
 * of the cut that held that time, so that every frame still has one view. */
LqSequence *lq_edit_add_camera(const LqSequence *sequence, const LqWorld *world, const char *id,
                               const LqView *view, LqTime time, LqProblems *problems);
/* Binds `id` to a node of the World; for an id that exists, this is Rebind. */
LqSequence *lq_edit_bind(const LqSequence *sequence, const LqWorld *world, guint node,
                         const char *id, LqProblems *problems);

/* Shows a camera, or else a sub-sequence, from `time` to the end of the cut or gap that holds that
 * time. The first cut takes the whole range, unless gameplay blends chose the earlier views. */
LqSequence *lq_edit_add_cut(const LqSequence *sequence, const char *camera, const char *subsequence,
                            LqTime time, LqProblems *problems);
/* A sequence that needs no cuts gets those that show the same views, so that it has shots to edit.
 */
LqSequence *lq_edit_ensure_cuts(const LqSequence *sequence, const LqWorld *world,
                                LqProblems *problems);
