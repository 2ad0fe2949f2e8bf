/* The converged profile's samples. Each is a whole rasterised image, with its own time, its own
 * point of the lens and its own point within the pixels. It belongs to one thread at a time, and
 * borrows its request and settings. */
#pragma once

#include "sampling.h"
#include "shutter.h"

enum { LQ_DIMENSION_SKY = LQ_DIMENSION_FREE, LQ_DIMENSION_LIGHTS };

typedef struct {
    LqShutter shutter;
    guint32 key; /* of the frame's random numbers */

    const LqRenderSettings *settings;
    LqSample2D bias; /* of the mean of the samples, from the pixel's centre */
} LqSampleViews;

/* As lq_shutter_open. Clear it either way. */
gboolean lq_sample_views_init(LqSampleViews *views, const LqRenderRequest *request,
                              const LqRenderSettings *settings, GError **error);
void lq_sample_views_clear(LqSampleViews *views);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqSampleViews, lq_sample_views_clear)

/* Seeks the shutter to the time of sample `index`, and gives that sample's view. */
gboolean lq_sample_views_seek(LqSampleViews *views, guint index, LqView *view, GError **error);
