/* Commands that add something with sensible defaults. A new part goes last in its list. */
#pragma once

#include "edit/item.h"

/* A part with its form's defaults, from `start` to the tick `end`; an instant ignores `end`. It
 * blends in over its first quarter and out over its last, in whole frames, if its kind blends.
 * `targets` has an id for each of the kind's references. */
LqSequence *lq_edit_add_part(const LqSequence *sequence, LqPartKind kind, LqTime start, LqTick end,
                             const char *const *targets, LqProblems *problems);

/* A path through the points, and a rail along it that takes over the binding's translation for the
 * range; its rotation too if `turns`, unless that is aimed. */
LqSequence *lq_edit_add_rail(const LqSequence *sequence, const char *binding, const LqVec3 *points,
                             guint count, LqRange range, gboolean turns, LqProblems *problems);
/* Makes the track follow the rail during the rail's span, or stop following it. */
LqSequence *lq_edit_set_track_rail(const LqSequence *sequence, const char *track, const char *rail,
                                   gboolean is_used, LqProblems *problems);

/* Turns the binding towards `target`. A rotation track with keys or rails is muted, not lost. */
LqSequence *lq_edit_add_aim(const LqSequence *sequence, const char *binding, const char *target,
                            LqProblems *problems);

/* Plays all of `child`, loaded from the absolute `path`, once from `time`. */
LqSequence *lq_edit_add_subsequence(const LqSequence *sequence, const char *path,
                                    const LqSequence *child, LqTime time, LqProblems *problems);

/* Appends an element to the list that `list` names; its `at` is ignored. */
LqSequence *lq_edit_add_element(const LqSequence *sequence, LqItem list, LqProblems *problems);

/* Zero, white, or the identity rotation. For an enum, an empty name. */
LqValue lq_type_get_neutral_value(LqType type);
