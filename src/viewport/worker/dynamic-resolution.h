/* How coarsely to draw, learnt from how long pictures have taken. Pure
 * functions; start from {0}. */
#pragma once

#include <glib.h>

/* A coarseness is how many times smaller than its pane a picture is drawn, as a draft with no
 * anti-aliasing. This one is full size, and as a render would be. */
#define LQ_SHARP 0.0

/* Where refining ends: the samples of a default render. */
#define LQ_REFINED_SAMPLES 64

typedef struct {
    guint step;
    double sharp_seconds; /* 0 until one has been drawn */
} LqDynamicResolution;

void lq_dynamic_resolution_learn(LqDynamicResolution *pacing, double coarseness, double seconds,
                                 gboolean was_moving);
/* For a picture of something new. */
double lq_dynamic_resolution_get_moving(const LqDynamicResolution *pacing);
/* For the same picture again, at rest. */
double lq_dynamic_resolution_get_finer(const LqDynamicResolution *pacing, double coarseness);
/* The samples of the picture that follows one with so many, in a sampled profile; 0 after the last.
 */
guint lq_dynamic_resolution_get_more_samples(guint samples);
