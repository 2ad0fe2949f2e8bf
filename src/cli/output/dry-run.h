/* What `luseq render --dry-run` prints. */
#pragma once

#include "preflight/job.h"

void lq_dry_run_print_text(const LqJob *job);
/* `job` is NULL if it was refused. */
void lq_dry_run_print_json(const LqJob *job, const LqProblems *problems);
