/* Reads what the shards' manifests contribute to the merged run. Safe on any thread. */
#pragma once

#include "run.h"

/* Appends each forced resume of a shard to `resumes`, an array of LqRunResume. They point into the
 * returned manifests, which the caller releases. */
GPtrArray *lq_merge_forced_resumes(const LqRun *run, GArray *resumes);
/* The failure of the shard that lacks this frame. Release it with lq_record_unref. */
LqFailure *lq_merge_explain_missing_frame(const LqRun *run, guint64 frame);
