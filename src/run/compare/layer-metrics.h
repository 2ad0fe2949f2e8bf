/* How far apart two layers of one kind and size are. Pure functions; docs/regression-testing.md
 * defines each figure. */
#pragma once

#include "images/layer.h"

typedef struct {
    double rmse; /* over red, green and blue, as a part of their mean */
    double bias; /* the largest relative difference, in any tile, that noise does not explain */
} LqRadianceMetrics;

/* Both are infinite if either layer has a value that is not finite. */
LqRadianceMetrics lq_radiance_measure(const LqLayer *a, const LqLayer *b);
/* The part of the pixels, 0 to 1, at which two passes differ by more than rounding. */
double lq_pass_measure_mismatch(const LqLayer *a, const LqLayer *b);
