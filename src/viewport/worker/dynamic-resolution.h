/* The resolution to draw at, learnt from how long images have taken. Pure functions; start from
 * {0}. */
#pragma once

#include <glib.h>

/* A "downscale" of 2 is a draft of half the pane's width and height, with no anti-aliasing, and 1
 * such a draft at full size. This one is the image as a render would draw it. */
#define LQ_FULL_QUALITY 0.0

/* In pixels, and at least 1. */
guint lq_downscale_side(guint side, double downscale);

/* Each is 0 until it has been measured. */
typedef struct {
    double draft_seconds; /* for a draft at full size, estimated from drafts of any size */
    double full_seconds;  /* of the last image at full quality */
} LqDynamicResolution;

void lq_dynamic_resolution_learn(LqDynamicResolution *self, double downscale, double seconds);
double lq_dynamic_resolution_predict(const LqDynamicResolution *self, double downscale);
/* The downscale for a new request, whose image should take at most `budget` seconds. */
double lq_dynamic_resolution_get_moving(const LqDynamicResolution *self, double budget);
/* The next downscale for the same request, once nothing moves. */
double lq_dynamic_resolution_get_finer(const LqDynamicResolution *self, double downscale);
