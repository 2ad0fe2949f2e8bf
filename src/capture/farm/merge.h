/* What the manifests of a run's shards add to its own. Safe on any thread. */
#pragma once

#include "run.h"

/* Appends to `resumes`, of LqRunResume, each that a shard forced. The result, which the caller
 * releases, holds what they point at. */
GPtrArray *lq_merge_forced_resumes(const LqRun *run, GArray *resumes);
/* Why that frame is missing, by the word of its shard. Release it with lq_record_unref. */
LqFailure *lq_merge_explain_gap(const LqRun *run, guint64 frame);
