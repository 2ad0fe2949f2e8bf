/* A lane is any list of keys, under one kind of id so that one set of commands edits them all:
 *
 *   "<track id>"            a track's keys
 *   "<track id>/aim-roll"   the roll of its aim
 *   "<rail id>/distance"    a rail's distance curve
 *   "<rail id>/roll"        a rail's roll
 *
 * A part's id holds no '/', so these never collide. Pure functions. */
#pragma once

#include "edit/item.h"
#include "eval/labels.h"

typedef enum { LQ_LANE_TRACK, LQ_LANE_AIM_ROLL, LQ_LANE_DISTANCE, LQ_LANE_ROLL } LqLaneKind;

/* Borrows from the revision. */
typedef struct {
    LqLaneKind kind;
    const LqTrack *track; /* one of the two */
    const LqRail *rail;
    LqKeys keys;
} LqLane;

/* Names a key by lane and tick, which survive edits of other keys. */
typedef struct {
    const char *track; /* or any lane's id */
    LqTick tick;
} LqKeyRef;

typedef LQ_LIST_OF(LqKeyRef) LqKeyRefs;

/* `owner` is the track or the rail that holds that kind of lane. */
LqLane lq_lane_of(LqLaneKind kind, const void *owner);
/* The track or the rail that holds it. */
LqItem lq_lane_get_owner(const LqLane *lane);
/* What its keys are values of. */
LqProperty lq_lane_get_property(const LqPlan *plan, const LqLane *lane);
/* A phrase for a message: in the editor, "Hero › Position" or "Crane › Roll". */
const char *lq_name_lane(LqProblems *problems, const LqLane *lane);
/* The caller frees each. */
char *lq_lane_make_id(LqLaneKind kind, const char *owner);
char *lq_lane_get_id(const LqLane *lane);
gboolean lq_lane_find(const LqSequence *sequence, const char *id, LqLane *out);
/* The same for a command, which is refused where the lane is absent or locked. */
gboolean lq_lane_find_editable(const LqSequence *sequence, const char *id, LqLane *out,
                               LqProblems *problems);
/* The same where the lane is to gain keys, which a track that aims cannot. */
gboolean lq_lane_find_keyable(const LqSequence *sequence, const char *id, LqLane *out,
                              LqProblems *problems);
gboolean lq_lane_is_locked(const LqLane *lane);
/* A new revision in which the lane has these keys. A track's first keys are joined to its rails. */
LqSequence *lq_lane_with_keys(const LqSequence *sequence, const LqLane *lane, LqKeys keys);

/* The index of the first key at or after `tick`, or the count. */
guint lq_keys_search(LqKeys keys, LqTick tick);
/* The same for any sorted elements that start with a tick. */
guint lq_ticks_search(const void *items, guint count, gsize size, LqTick tick);
/* Borrowed, or NULL. */
const LqKey *lq_keys_find(LqKeys keys, LqTick tick);
const LqKey *lq_sequence_find_key(const LqSequence *sequence, LqKeyRef key);
