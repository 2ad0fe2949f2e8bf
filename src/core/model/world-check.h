/* Checks of what comes from a host or a cooked asset, and so has not been through a scene's
 * reader. */
#pragma once

#include "model/world.h"

/* Whether the World keeps the rules in world.h. `file` may be NULL. */
gboolean lq_world_check(const LqWorld *world, const char *file, LqProblems *problems);

/* Whether each of its numbers is one that its channel allows. Allocates nothing. */
gboolean lq_view_is_valid(const LqView *view);
