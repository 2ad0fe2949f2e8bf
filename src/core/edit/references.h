/* Removing and renaming parts and parameters, along with every reference to them. */
#pragma once

#include "eval/plan.h"

/* Also removes the parts that depend on it, such as a binding's tracks. A removed cut's time goes
 * to the cut beside it, so that every frame keeps a view. */
LqSequence *lq_edit_remove(const LqSequence *sequence, LqPartKind kind, const char *id,
                           LqProblems *problems);
/* What else that would remove from the plan's sequence, by label and one a line; or NULL for
 * nothing. The caller frees it. */
char *lq_edit_list_dependants(const LqPlan *plan, LqPartKind kind, const char *id);

/* Gives the part another id. It keeps its place in its list. */
LqSequence *lq_edit_rename(const LqSequence *sequence, LqPartKind kind, const char *id,
                           const char *new_id, LqProblems *problems);

/* The keys that used the parameter get its default as their value. */
LqSequence *lq_edit_remove_parameter(const LqSequence *sequence, guint index, LqProblems *problems);
LqSequence *lq_edit_rename_parameter(const LqSequence *sequence, guint index, const char *name,
                                     LqProblems *problems);
