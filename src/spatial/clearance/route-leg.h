/* What the steps of finding a route share. A leg runs from one stop to the next. */
#pragma once

#include "route-finder.h"

typedef struct {
    LqVec3 position;
    double clearance; /* the distance to the nearest surface, or a bound below it */
} LqRoutePoint;

typedef struct {
    const LqObstacles *obstacles;
    LqRoutePoint from, to;
    double required;  /* the clearance of every point */
    double preferred; /* the clearance that a point has where there is space */
    GCancellable *cancellable;
} LqRouteLeg;

/* Looks no further than `reach`. */
static inline LqRoutePoint lq_route_probe(const LqObstacles *obstacles, LqVec3 at, double reach) {
    return (LqRoutePoint){at, lq_obstacles_find_nearest(obstacles, at, reach).distance};
}

/* Whether the straight line between two points has that much clearance. */
gboolean lq_route_leg_is_clear(const LqRouteLeg *leg, LqRoutePoint a, LqRoutePoint b,
                               double clearance);
/* Fills the empty `polyline` with the LqRoutePoint of a clear polyline, with both ends. */
LqRouteStatus lq_route_leg_search(const LqRouteLeg *leg, GArray *polyline);
/* The same route as evenly spaced LqRoutePoint, pulled taut and eased away from surfaces. */
GArray *lq_route_leg_relax(const LqRouteLeg *leg, const GArray *polyline);
