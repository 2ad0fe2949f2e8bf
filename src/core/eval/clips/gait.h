/* How far an animation takes its model, in the model's space. `curves` are from lq_skeleton_match.
 * Pure functions. */
#pragma once

#include "eval/clips/skeleton.h"

typedef struct {
    guint root;    /* the joint that carries the model along; LQ_NONE if it stays in place */
    LqVec3 first;  /* that joint's first translation, in its parent's space */
    LqVec3 travel; /* level, from the first key to the last */
} LqRootTravel;

LqRootTravel lq_gait_find_travel(const LqSkeleton *skeleton, const GArray *curves);

/* The distance that one loop covers: the root's travel or, in place, how far a planted foot would
 * go if it never lifted. 0 if there is neither. */
double lq_gait_measure_stride(const LqSkeleton *skeleton, const GArray *curves, LqTick length);
/* Whether some foot is nearly always moving, as in a walk. A kick or a jump has moments of rest. */
gboolean lq_gait_keeps_moving(const LqSkeleton *skeleton, const GArray *curves, LqTick length);
