/* Commands that add something with sensible defaults. A new part goes last in its list. */
#pragma once

#include "edit/item.h"
#include "eval/plan.h"

/* A part with its form's defaults, from `start` to the tick `end` in its own kind of time; an
 * instant ignores `end`. It blends in over its first quarter and out over its last, in whole
 * frames, if its kind blends. `targets` has an id for each of the kind's references. Clips,
 * sounds and titles need more, so they have commands of their own. */
LqSequence *lq_edit_add_part(const LqSequence *sequence, LqPartKind kind, LqTime start, LqTick end,
                             const char *const *targets, LqProblems *problems);

/* Aims a rotation or a focus distance at `target`. A track with keys or rails is muted, not lost.
 * An `offset` is in metres; NULL keeps the one that it has. `plan` tells which way the binding
 * faces. */
LqSequence *lq_edit_add_aim(const LqPlan *plan, const LqSequence *sequence, const char *binding,
                            const char *channel, const char *target, const LqVec3 *offset,
                            LqProblems *problems);

/* Plays all of `child`, loaded from the absolute `path`, once from `time`. */
LqSequence *lq_edit_add_subsequence(const LqSequence *sequence, const char *path,
                                    const LqSequence *child, LqTime time, LqProblems *problems);

/* Each starts at a film time, and takes an absolute path. A sound plays all of its file, which
 * lasts that long. A title has text or else an image, and lasts three seconds. */
LqSequence *lq_edit_add_sound(const LqSequence *sequence, const char *path, LqRatio seconds,
                              LqTime time, LqProblems *problems);
LqSequence *lq_edit_add_title(const LqSequence *sequence, const char *text, const char *image,
                              LqTime time, LqProblems *problems);

/* Appends an element to the list that `list` names; its `at` is ignored. */
LqSequence *lq_edit_add_element(const LqSequence *sequence, LqItem list, LqProblems *problems);

/* Zero, white, or the identity rotation. For an enum, an empty name. */
LqValue lq_type_get_neutral_value(LqType type);
