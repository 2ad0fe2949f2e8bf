/* What the steps of finding a route share. A leg runs from one stop to the next. */
#pragma once

#include "route-finder.h"

typedef struct {
    LqVec3 position;
    double room; /* the distance to the nearest surface, or a bound below it */
} LqRoutePoint;

typedef struct {
    const LqObstacles *obstacles;
    LqRoutePoint from, to;
    double need;    /* the room that every point must have */
    double comfort; /* and what it has where it can */
    GCancellable *cancellable;
} LqRouteLeg;

/* Looks no further than `reach`. */
static inline LqRoutePoint lq_route_leg_probe(const LqRouteLeg *leg, LqVec3 position,
                                              double reach) {
    return (LqRoutePoint){position,
                          lq_obstacles_find_nearest(leg->obstacles, position, reach).distance};
}

/* Whether the straight line between two spots has that much room. */
gboolean lq_route_leg_is_clear(const LqRouteLeg *leg, LqRoutePoint a, LqRoutePoint b, double room);
/* Appends to `way` the LqRoutePoint of a clear polyline, with both ends. */
LqRouteStatus lq_route_leg_search(const LqRouteLeg *leg, GArray *way);
/* The same way as evenly spaced LqRoutePoint, pulled taut and eased away from surfaces. */
GArray *lq_route_leg_relax(const LqRouteLeg *leg, const GArray *way);
