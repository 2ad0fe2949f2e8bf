/* A path parameterised by arc length. Immutable; any thread may read one. */
#pragma once

#include "model/sequence.h"

typedef struct LqMeasuredPath LqMeasuredPath;

/* The path needs a point. One that repeats the point before it is skipped. */
LqMeasuredPath *lq_measured_path_new(const LqPath *path);
void lq_measured_path_free(LqMeasuredPath *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqMeasuredPath, lq_measured_path_free)

double lq_measured_path_get_length(const LqMeasuredPath *self);
/* An estimate, in metres, of the most that any distance is off by. */
double lq_measured_path_get_error(const LqMeasuredPath *self);
gsize lq_measured_path_count_bytes(const LqMeasuredPath *self);
guint lq_measured_path_count_repeated_points(const LqMeasuredPath *self);

/* A distance wraps on a closed path, and stops at the ends of an open one. */
LqVec3 lq_measured_path_get_position(const LqMeasuredPath *self, double distance);
/* Looks along the path. */
LqQuat lq_measured_path_get_rotation(const LqMeasuredPath *self, double distance, LqRailUp up);
/* The first distance, from `after` on, at which it passes that one of its path's points. */
double lq_measured_path_find_point(const LqMeasuredPath *self, LqVec3 point, double after);

/* Where a path has no defined orientation. */
typedef enum { LQ_SINGULARITY_CUSP, LQ_SINGULARITY_VERTICAL } LqSingularity;

/* Whether there is one from `low` to `high`, and at what distance. */
gboolean lq_measured_path_find_singularity(const LqMeasuredPath *self, LqSingularity kind,
                                           double low, double high, double *distance);
