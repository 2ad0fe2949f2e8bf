/* Error metrics for two layers of one kind and size. Pure functions; docs/regression-testing.md
 * defines each metric. */
#pragma once

#include "images/layer.h"

typedef struct {
    double rmse; /* over red, green and blue, relative to their mean */
    double bias; /* the largest relative difference, in any tile, that noise does not explain */
} LqRadianceMetrics;

/* Both are infinite if either layer has a value that is not finite. */
LqRadianceMetrics lq_radiance_measure(const LqLayer *a, const LqLayer *b);
/* The fraction of the pixels at which two passes differ by more than rounding. */
double lq_pass_measure_mismatch(const LqLayer *a, const LqLayer *b);
