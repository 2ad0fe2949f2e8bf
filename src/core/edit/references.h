/* Removing and renaming parts that others refer to. edit/commands.h says what a command is. */
#pragma once

#include "model/sequence.h"

/* Removes the part, and with it whatever cannot do without it. The time of a cut goes to the cut
 * beside it, so that every frame keeps a view. */
LqSequence *lq_edit_remove(const LqSequence *sequence, LqPartKind part, const char *id,
                           LqProblems *problems);
/* What else that would remove, one phrase a line, or NULL for nothing. The caller frees it. */
char *lq_edit_describe_removal(const LqSequence *sequence, LqPartKind part, const char *id);

/* Gives the part another id, in its place in its list and in every reference to it. */
LqSequence *lq_edit_rename(const LqSequence *sequence, LqPartKind part, const char *id,
                           const char *new_id, LqProblems *problems);

/* The keys that used the parameter get its default as their value. */
LqSequence *lq_edit_remove_parameter(const LqSequence *sequence, guint index, LqProblems *problems);
LqSequence *lq_edit_rename_parameter(const LqSequence *sequence, guint index, const char *name,
                                     LqProblems *problems);
