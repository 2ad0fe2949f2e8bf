/* The progress of a run and its shards, from their journals alone: no file is hashed. Safe on any
 * thread. */
#pragma once

#include "run.h"

typedef enum {
    LQ_ACTIVITY_WAITING, /* to be rendered, by `resume` or by shards; or for the merge */
    LQ_ACTIVITY_RUNNING,
    LQ_ACTIVITY_INTERRUPTED, /* its writer died without recording why */
    LQ_ACTIVITY_COMPLETE,
    LQ_ACTIVITY_CANCELLED,
    LQ_ACTIVITY_FAILED,
} LqActivity;

typedef struct {
    LqActivity activity;
    guint64 done, total;
    double seconds_left;  /* at the current attempt's rate; NAN if unknown */
    LqManifest *manifest; /* NULL for a shard with no records of its own */
} LqRunProgress;

/* Owns its members. */
typedef struct {
    LqRunProgress whole;
    GArray *shards; /* of LqRunProgress; empty once they are merged */
} LqRunStatus;

LqActivity lq_run_get_activity(const LqRun *run);
LqRunStatus lq_run_get_status(const LqRun *run, GDateTime *now);
void lq_run_status_clear(LqRunStatus *status);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqRunStatus, lq_run_status_clear)

/* A stable word for scripts. */
const char *lq_activity_get_name(LqActivity activity);
/* For people. */
const char *lq_activity_get_title(LqActivity activity);
