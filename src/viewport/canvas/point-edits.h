/* Editing commands (edit/commands.h) for the keys and path points that the viewport drags. A
 * position is local to the point's parent. */
#pragma once

#include "overlays/motion-paths.h"

LqSequence *lq_control_point_move(const LqSequence *sequence, LqControlPointId id, LqVec3 position,
                                  LqProblems *problems);
/* Only into a path. */
LqSequence *lq_control_point_insert(const LqSequence *sequence, LqControlPointId id,
                                    LqVec3 position, LqProblems *problems);
/* A path keeps at least two points. */
LqSequence *lq_control_point_remove(const LqSequence *sequence, LqControlPointId id,
                                    LqProblems *problems);
