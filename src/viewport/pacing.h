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
} LqPacing;

void lq_pacing_learn(LqPacing *pacing, double coarseness, double seconds, gboolean was_moving);
/* For a picture of something new. */
double lq_pacing_get_moving(const LqPacing *pacing);
/* For the same picture again, at rest. */
double lq_pacing_get_finer(const LqPacing *pacing, double coarseness);
/* The samples of the picture that follows one with so many, in a sampled profile; 0 after the last.
 */
guint lq_pacing_get_more_samples(guint samples);
