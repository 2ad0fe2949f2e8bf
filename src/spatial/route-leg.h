/* What the steps of finding a route share. A leg runs from one stop to the next. */
#pragma once

#include "route-finder.h"

typedef struct {
    LqVec3 position;
    double room; /* the distance to the nearest surface, or a bound below it */
} LqSpot;

typedef struct {
    const LqObstacles *obstacles;
    LqSpot from, to;
    double need;    /* the room that every point must have */
    double comfort; /* and what it has where it can */
    GCancellable *cancellable;
} LqLeg;

/* Looks no further than `reach`. */
static inline LqSpot lq_leg_probe(const LqLeg *leg, LqVec3 position, double reach) {
    return (LqSpot){position, lq_obstacles_find_nearest(leg->obstacles, position, reach).distance};
}

/* Whether the straight line between two spots has that much room. */
gboolean lq_leg_is_clear(const LqLeg *leg, LqSpot a, LqSpot b, double room);
/* Appends to `way` the LqSpot of a clear polyline, with both ends. */
LqRouteVerdict lq_leg_search(const LqLeg *leg, GArray *way);
/* The same way as evenly spaced LqSpot, pulled taut and eased away from surfaces. */
GArray *lq_leg_relax(const LqLeg *leg, const GArray *way);
