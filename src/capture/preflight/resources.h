/* The part of preflight that checks a job's memory and disk space against this machine. */
#pragma once

#include "job.h"

/* Too little memory, or a folder that cannot be written, is an error. Too little disk is only a
 * warning, since both the estimate and the free space can be off. */
LqResourceEstimate lq_job_check_resources(const LqJob *job, guint64 device_bytes,
                                          LqProblems *problems);
