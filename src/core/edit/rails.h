/* Commands on rails, in scene time. They leave no jump where a rail starts or ends: a track that
 * has keys or other rails too gets keys there that are locked to the rail, and these move with it.
 */
#pragma once

#include "edit/lane.h"

/* A path through the points, and a rail along it that takes over the binding's translation for the
 * range. It takes the rotation too, unless keys or an aim animate that. `heading` is as in an
 * LqRail. */
LqSequence *lq_edit_add_rail(const LqSequence *sequence, const char *binding, const LqVec3 *points,
                             guint count, LqRange range, double heading, LqProblems *problems);
/* Makes the track follow the rail during the rail's span, or stop following it. */
LqSequence *lq_edit_set_track_rail(const LqSequence *sequence, const char *track, const char *rail,
                                   gboolean is_used, LqProblems *problems);
/* Moves the rail's whole path. If another rail runs on that too, this one gets a copy. */
LqSequence *lq_edit_transform_rail(const LqSequence *sequence, const char *rail,
                                   const LqMat4 *matrix, LqProblems *problems);

/* The track's keys with such locked keys, where it has no key yet. The result borrows `scratch`. */
LqKeys lq_track_join_rails(const LqSequence *sequence, const LqTrack *track, GPtrArray *scratch);
/* The rail of the track whose span holds the time or ends on it; or NULL. */
const LqRail *lq_track_find_rail(const LqSequence *sequence, const LqTrack *track, LqTime time);
/* Appends an LqKeyRef for each key that goes where the rail goes: its distance and roll, and those
 * that are locked to it within its span. The lanes' names are interned. */
void lq_rail_list_keys(const LqSequence *sequence, const LqRail *rail, GArray *keys);
