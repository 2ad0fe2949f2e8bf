/* Travel along a rail, in the time of the rail's own timeline. Its ends hold. Pure functions. */
#pragma once

#include "eval/plan-private.h"

/* How much of the rail's time has passed, 0 to 1. */
double lq_rail_get_alpha(const LqPlanRail *rail, LqTime time);
double lq_rail_get_distance(const LqPlanRail *rail, LqTime time);
/* The translation or the rotation at `distance`, with the roll that `time` has. */
LqValue lq_rail_get_value(const LqPlanRail *rail, LqChannel channel, double distance, LqTime time);
