/* Submits a run's shards to Slurm, through the `sbatch` command. Safe on any thread. */
#pragma once

#include "base/problems.h"

/* Borrows each member. */
typedef struct {
    const char *run; /* an absolute path that every node sees */
    guint shards;
    /* Each list ends with NULL. */
    const char *const *sbatch_options; /* for both jobs, but --array=%N for the array only */
    const char *const *shard_options;  /* for `luseq shard` */
    const char *const *resume_options; /* for the last job's `luseq resume` */
} LqSlurmRequest;

/* Owns its members. Start from {0}. */
typedef struct {
    char *array; /* the id of the job array, which has a task for each shard */
    char *last;  /* the id of the job that follows it, to merge, finish and verify the run */
} LqSlurmJobs;

void lq_slurm_jobs_clear(LqSlurmJobs *jobs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqSlurmJobs, lq_slurm_jobs_clear)

/* Preflight: sbatch is installed, and no option conflicts with the job array. */
gboolean lq_slurm_check(const char *const *sbatch_options, guint shards, LqProblems *problems);
/* The jobs log to logs/ in the run. On FALSE, `jobs->array` is set if that one is queued. */
gboolean lq_slurm_submit(const LqSlurmRequest *request, LqSlurmJobs *jobs,
                         GCancellable *cancellable, GError **error);
