/* Editing commands (edit/commands.h) for the keys and path points that the viewport drags. */
#pragma once

#include "edit/commands.h"

LqSequence *lq_edit_place_key(const LqSequence *sequence, LqKeyRef key, LqVec3 position,
                              LqProblems *problems);
LqSequence *lq_edit_place_point(const LqSequence *sequence, const char *path, guint index,
                                LqVec3 position, LqProblems *problems);
/* The new point has that index. */
LqSequence *lq_edit_insert_point(const LqSequence *sequence, const char *path, guint index,
                                 LqVec3 position, LqProblems *problems);
/* A path keeps at least two points. */
LqSequence *lq_edit_remove_point(const LqSequence *sequence, const char *path, guint index,
                                 LqProblems *problems);
