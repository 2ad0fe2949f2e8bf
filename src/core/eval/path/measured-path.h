/* A path, measured so that it can be travelled by distance. Immutable; any thread may read one. */
#pragma once

#include "model/sequence.h"

typedef struct LqMeasuredPath LqMeasuredPath;

/* The path needs a point. One that repeats the point before it is passed over. */
LqMeasuredPath *lq_measured_path_new(const LqPath *path);
void lq_measured_path_free(LqMeasuredPath *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqMeasuredPath, lq_measured_path_free)

double lq_measured_path_get_length(const LqMeasuredPath *route);
/* An estimate, in metres, of the most that any distance is off by. */
double lq_measured_path_get_error(const LqMeasuredPath *route);
gsize lq_measured_path_count_bytes(const LqMeasuredPath *route);
guint lq_measured_path_count_repeated_points(const LqMeasuredPath *route);

/* A distance wraps on a closed path, and stops at the ends of an open one. */
LqVec3 lq_measured_path_get_position(const LqMeasuredPath *route, double distance);
/* Looks along the path. */
LqQuat lq_measured_path_get_rotation(const LqMeasuredPath *route, double distance, LqRailUp up);
/* The first distance, from `after` on, at which it passes that one of its path's points. */
double lq_measured_path_find_point(const LqMeasuredPath *route, LqVec3 point, double after);

/* Where a path has no one frame. */
typedef enum { LQ_SINGULARITY_CUSP, LQ_SINGULARITY_VERTICAL } LqSingularity;

/* Whether there is one from `low` to `high`, and at what distance. */
gboolean lq_measured_path_find_singularity(const LqMeasuredPath *route, LqSingularity hazard,
                                           double low, double high, double *distance);
