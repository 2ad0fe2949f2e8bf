/* Commands that add something with sensible first values, ready to be adjusted. A new part goes
 * last in its list, with a fresh id. edit/commands.h says what a command is. */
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
/* Hands a track's time to a rail, or takes it back. */
LqSequence *lq_edit_set_track_rail(const LqSequence *sequence, const char *track, const char *rail,
                                   gboolean is_used, LqProblems *problems);

/* Turns the binding towards `target`. A rotation track with keys or rails is muted, not lost. */
LqSequence *lq_edit_add_aim(const LqSequence *sequence, const char *binding, const char *target,
                            LqProblems *problems);

/* Plays all of `child`, loaded from the absolute `path`, once from `time`. */
LqSequence *lq_edit_add_instance(const LqSequence *sequence, const char *path,
                                 const LqSequence *child, LqTime time, LqProblems *problems);

/* One more parameter, point, override, argument or control state, in the list that `list` names
 * apart from its `at`. A control state splits the last one, or covers a blend that has none. */
LqSequence *lq_edit_add_element(const LqSequence *sequence, LqItem list, LqProblems *problems);

/* Zero, white for a colour, or no turn. An enum has no such value. */
LqValue lq_type_get_neutral_value(LqType type);
