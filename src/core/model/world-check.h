/* Checks of what comes from a host or a cooked asset, and so has not been through a scene's reader.
 */
#pragma once

#include "model/world.h"

/* Whether the World is all that world.h says of one. `file` may be NULL. */
gboolean lq_world_check(const LqWorld *world, const char *file, LqProblems *problems);

/* Whether its channels could hold each of its numbers. Allocates nothing. */
gboolean lq_view_is_valid(const LqView *view);
