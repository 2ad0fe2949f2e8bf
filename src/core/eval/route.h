/* A path, measured so that it can be travelled by distance. Immutable; any thread may read one. */
#pragma once

#include "model/sequence.h"

typedef struct LqRoute LqRoute;

/* The path needs a point. One that repeats the point before it is passed over. */
LqRoute *lq_route_new(const LqPath *path);
void lq_route_free(LqRoute *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRoute, lq_route_free)

double lq_route_get_length(const LqRoute *route);
/* An estimate, in metres, of the most that any distance is off by. */
double lq_route_get_error(const LqRoute *route);
gsize lq_route_count_bytes(const LqRoute *route);
guint lq_route_count_repeated_points(const LqRoute *route);

/* A distance wraps on a closed path, and stops at the ends of an open one. */
LqVec3 lq_route_get_position(const LqRoute *route, double distance);
/* Looks along the path. */
LqQuat lq_route_get_rotation(const LqRoute *route, double distance, LqUp up);
/* The first distance, from `after` on, at which it passes that one of its path's points. */
double lq_route_find_point(const LqRoute *route, LqVec3 point, double after);

/* Where a path has no one frame. */
typedef enum { LQ_HAZARD_CUSP, LQ_HAZARD_VERTICAL } LqHazard;

/* Whether there is one from `low` to `high`, and at what distance. */
gboolean lq_route_find_hazard(const LqRoute *route, LqHazard hazard, double low, double high,
                              double *distance);
