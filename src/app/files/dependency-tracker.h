/* An LqSource for local files that records the paths read through it, so that the editor can watch
 * a World's models, buffers and textures. Safe on any thread. */
#pragma once

#include "base/source.h"

typedef struct {
    LqSource *source; /* owns the tracker: release it to free both */
    LqSource *files;
    GMutex lock;
    GHashTable *paths;
} LqDependencyTracker;

LqDependencyTracker *lq_dependency_tracker_new(void);
/* Appends a copy of each path, readable or not, except those of JSON files. */
void lq_dependency_tracker_list(LqDependencyTracker *self, GPtrArray *paths);
