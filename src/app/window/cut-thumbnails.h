/* Keeps a thumbnail on each cut of the timeline, drawn by the viewport once editing has paused.
 * Main thread only. */
#pragma once

#include "timeline.h"
#include "viewport.h"

typedef struct LqCutThumbnails LqCutThumbnails;

/* All three must outlive it. */
LqCutThumbnails *lq_cut_thumbnails_new(LqDocument *document, LqViewport *viewport,
                                       LqTimeline *timeline);
void lq_cut_thumbnails_free(LqCutThumbnails *thumbnails);
