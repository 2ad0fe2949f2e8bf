/* The inputs that a run froze, as a Source that any thread may read. */
#pragma once

#include "base/source.h"
#include "run.h"

/* Gives the frozen copy of what was once at a path, and nothing else. Unless `accept_changes`, a
 * copy whose hash is not the manifest's is an error. */
LqSource *lq_source_new_for_run(LqRun *run, gboolean accept_changes);
