/* What travelling along any path comes to: a rail, its timing, and where the binding looks. */
#pragma once

#include "generators.h"

/* The first gives the end of the range in place of "end". */
extern const LqParam lq_param_speed, lq_param_look_at, lq_param_target;

typedef enum { LQ_LOOK_PATH, LQ_LOOK_AHEAD, LQ_LOOK_AIM, LQ_LOOK_KEYED } LqLookMode;
#define LQ_ORIENTATION_PARAM(fallback)                                                             \
    LQ_CHOICE_PARAM("orientation", N_("Looks"),                                                    \
                    N_("Along the path, level and ahead, at a target, or as already keyed"),       \
                    fallback, LQ_CHOICES("path", "ahead", "aim", "keyed"))

/* `path` is in the parent's axes, and is a new one if it has no id. With `times`, one for each
 * point and one more if it is closed, those decide the range and the pace. `orientation` is a
 * parameter with LQ_LOOK_CHOICES. */
gboolean lq_gen_follow_path(LqGenContext *work, const LqPath *path, LqGenArguments times,
                            const LqParam *orientation);
