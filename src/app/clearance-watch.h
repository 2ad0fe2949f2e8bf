/* Marks on the timeline where the view comes too near to the scene, swept on another thread after
 * each change. Main thread only. */
#pragma once

#include "timeline.h"

typedef struct LqClearanceWatch LqClearanceWatch;

/* It starts switched off. Both must outlive it. */
LqClearanceWatch *lq_clearance_watch_new(LqDocument *document, LqTimeline *timeline);
void lq_clearance_watch_free(LqClearanceWatch *watch);

/* Metres; 0 is off. */
double lq_clearance_watch_get_radius(const LqClearanceWatch *watch);
/* Says in a toast what the first sweep finds. */
void lq_clearance_watch_set_radius(LqClearanceWatch *watch, double radius);
/* How many stretches are marked; -1 while a sweep is due. */
int lq_clearance_watch_count(const LqClearanceWatch *watch);
