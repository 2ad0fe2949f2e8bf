/* The inputs that a run froze, as a Source that any thread may read. */
#pragma once

#include "base/source.h"
#include "run.h"

/* Maps each input's original path to its frozen copy, and refuses any other path. Unless
 * `accept_changes`, a copy that fails its hash is an error. */
LqSource *lq_source_new_for_run(LqRun *run, gboolean accept_changes);
