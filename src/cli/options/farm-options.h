/* The flags of `luseq render` that leave the rendering to other processes. */
#pragma once

#include "video-options.h"

/* Start from {0}. */
typedef struct {
    const char *shards_text, *slurm_text;
    char **sbatch_texts;
    gboolean is_forced;
    gboolean only_freezes; /* --freeze-only; reading sets it for shards too */
    /* lq_farm_options_read fills the rest. */
    guint shards; /* 0 without --shards or --slurm */
    const char *const *sbatch;
} LqFarmOptions;

// clang-format off
#define LQ_FARM_OPTIONS(options) \
    LQ_SWITCH_OPTION("freeze-only", &(options)->only_freezes, \
        N_("Only make the run and freeze its inputs, for `luseq resume` to render")), \
    LQ_TEXT_OPTION("shards", &(options)->shards_text, \
        N_("Only make the run, for N `luseq shard` commands to render"), "N"), \
    LQ_TEXT_OPTION("slurm", &(options)->slurm_text, \
        N_("Make the run, and submit it to Slurm as N shards"), "N"), \
    {"sbatch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options)->sbatch_texts, \
        N_("With --slurm: more options for sbatch; --array=%N runs N shards at a time"), N_("OPTIONS")}, \
    LQ_SWITCH_OPTION("force", &(options)->is_forced, \
        N_("With --slurm: allow nodes with different devices, and record that"))
// clang-format on

/* `device` is what --device says, or NULL. */
void lq_farm_options_read(LqFarmOptions *options, const char *device, const LqVideoFlags *video);
/* The farm's part of preflight. */
gboolean lq_farm_check(const LqFarmOptions *options, LqProblems *problems);
/* Makes the job's run, submits it if that is wanted, and returns the exit status. */
int lq_farm_start(const LqFarmOptions *options, const LqVideoFlags *video, LqJob *job,
                  LqCliProgress *progress, LqProblems *problems);
