/* A path parameterised by arc length. Immutable; any thread may read one. */
#pragma once

#include "model/sequence.h"

typedef struct LqMeasuredPath LqMeasuredPath;

/* The path needs a point. One that repeats the point before it is skipped. */
LqMeasuredPath *lq_measured_path_new(const LqPath *path);
void lq_measured_path_free(LqMeasuredPath *measured);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqMeasuredPath, lq_measured_path_free)

double lq_measured_path_get_length(const LqMeasuredPath *measured);
/* An estimate, in metres, of the most that any distance is off by. */
double lq_measured_path_get_error(const LqMeasuredPath *measured);
gsize lq_measured_path_count_bytes(const LqMeasuredPath *measured);
guint lq_measured_path_count_repeated_points(const LqMeasuredPath *measured);

/* A distance wraps on a closed path, and stops at the ends of an open one. */
LqVec3 lq_measured_path_get_position(const LqMeasuredPath *measured, double distance);
/* Looks along the path. */
LqQuat lq_measured_path_get_rotation(const LqMeasuredPath *measured, double distance, LqRailUp up);
/* The first distance, from `after` on, at which it passes that one of its path's points. */
double lq_measured_path_find_point(const LqMeasuredPath *measured, LqVec3 point, double after);

/* Where a path has no defined orientation. */
typedef enum { LQ_SINGULARITY_CUSP, LQ_SINGULARITY_VERTICAL } LqSingularity;

/* Whether there is one from `low` to `high`, and at what distance. */
gboolean lq_measured_path_find_singularity(const LqMeasuredPath *measured, LqSingularity kind,
                                           double low, double high, double *distance);
