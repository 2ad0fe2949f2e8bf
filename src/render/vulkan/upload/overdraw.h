/* How often a mesh covers each sample of its footprint. A pure function. */
#pragma once

#include "scene.h"

/* The mean over its bounds, seen along the axis that makes this largest. At least 1. */
double lq_primitive_estimate_overdraw(const LqPrimitive *primitive);
