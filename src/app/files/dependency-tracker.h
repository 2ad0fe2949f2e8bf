/* A Source over this machine's files that remembers what was asked of it, so that a draft can watch
 * every file of its World: buffers and textures too. Safe on any thread. */
#pragma once

#include "base/source.h"

typedef struct LqDependencyTracker LqDependencyTracker;

LqDependencyTracker *lq_dependency_tracker_new(void);
void lq_dependency_tracker_free(LqDependencyTracker *inputs);

/* Borrowed. A reference to it may outlive `inputs`. */
LqSource *lq_dependency_tracker_get_source(LqDependencyTracker *inputs);
/* Appends a copy of each path, whether it could be read or not, but for JSON documents. */
void lq_dependency_tracker_list(LqDependencyTracker *inputs, GPtrArray *paths);
