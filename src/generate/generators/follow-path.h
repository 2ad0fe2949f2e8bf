/* Shared by "travel" and "route": the rail along a path, its timing, and the orientation. */
#pragma once

#include "generator-context.h"

/* A speed replaces "end". */
extern const LqGenParam lq_param_speed, lq_param_look_at, lq_param_target;

typedef enum { LQ_LOOK_PATH, LQ_LOOK_AHEAD, LQ_LOOK_AIM, LQ_LOOK_KEYED } LqLookMode;
#define LQ_ORIENTATION_PARAM(fallback)                                                             \
    LQ_PARAM(LQ_PARAM_CHOICE, "orientation", N_("Looks"),                                          \
             N_("Along the path, level and ahead, at a target, or as already keyed"), fallback,    \
             LQ_CHOICES("path", "ahead", "aim", "keyed"))

/* `path` is in the parent's space, and is new if it has no id. `times` is empty, or has the time of
 * each point, plus one for a closed path. `orientation` is an LQ_ORIENTATION_PARAM. */
gboolean lq_gen_follow_path(LqGenContext *ctx, const LqPath *path, LqGenArguments times,
                            const LqGenParam *orientation);
