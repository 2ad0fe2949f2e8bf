/* An LqSource for local files that records the paths read through it, so that the editor can watch
 * a World's models, buffers and textures. Safe on any thread. */
#pragma once

#include "base/source.h"

typedef struct LqDependencyTracker LqDependencyTracker;

LqDependencyTracker *lq_dependency_tracker_new(void);
void lq_dependency_tracker_free(LqDependencyTracker *self);

/* Borrowed. A reference to it may outlive the tracker. */
LqSource *lq_dependency_tracker_get_source(LqDependencyTracker *self);
/* Appends a copy of each path, readable or not, except those of JSON files. */
void lq_dependency_tracker_list(LqDependencyTracker *self, GPtrArray *paths);
