/* Keeps a picture on each cut of the timeline, drawn by the viewport once editing has paused.
 * Main thread only. */
#pragma once

#include "timeline.h"
#include "viewport.h"

typedef struct LqThumbnails LqThumbnails;

/* All three must outlive it. */
LqThumbnails *lq_thumbnails_new(LqDocument *document, LqViewport *viewport, LqTimeline *timeline);
void lq_thumbnails_free(LqThumbnails *thumbnails);
