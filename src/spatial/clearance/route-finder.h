/* A smooth path through a scene's free space. The same request always gives the same points.
 * docs/generators.md has the method and its limits. */
#pragma once

#include "obstacles.h"

typedef struct {
    LQ_LIST_OF(LqVec3) stops; /* the start, any others, and the end */
    double clearance;
} LqRouteRequest;

typedef enum {
    LQ_ROUTE_FOUND,
    LQ_ROUTE_STOP_TOO_CLOSE, /* the stop itself has no clearance */
    LQ_ROUTE_BLOCKED,        /* all the space about it, or about the stop before, was searched */
    LQ_ROUTE_GAVE_UP,        /* the search for it reached its limit, or was cancelled */
} LqRouteStatus;

typedef struct {
    LqRouteStatus status;
    guint stop;     /* that the status is about */
    GArray *points; /* of LqVec3: a centripetal path through every stop; NULL unless found */
} LqFoundRoute;

/* Around the obstacles that stand still or are frozen. It can take seconds. The caller owns the
 * points. */
LqFoundRoute lq_find_route(const LqObstacles *obstacles, const LqRouteRequest *request,
                           GCancellable *cancellable);
