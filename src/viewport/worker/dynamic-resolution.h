/* The resolution to draw at, learnt from how long images have taken. Pure functions; start from
 * {0}. */
#pragma once

#include <glib.h>

/* A "downscale" of 2 is a draft of half the pane's width and height, with no anti-aliasing, and 1
 * such a draft at full size. This one is the image as a render would draw it. */
#define LQ_FULL_QUALITY 0.0

typedef struct {
    guint step;
    double full_seconds; /* of the last image at full quality; 0 until then */
} LqDynamicResolution;

void lq_dynamic_resolution_learn(LqDynamicResolution *self, double downscale, double seconds,
                                 gboolean was_moving);
/* The downscale for a new request. */
double lq_dynamic_resolution_get_moving(const LqDynamicResolution *self);
/* The next downscale for the same request, once nothing moves. */
double lq_dynamic_resolution_get_finer(const LqDynamicResolution *self, double downscale);
