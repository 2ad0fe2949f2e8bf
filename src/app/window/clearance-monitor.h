/* Marks on the timeline where the view comes too near to the scene, swept on another thread after
 * each change. Main thread only. */
#pragma once

#include "timeline.h"

typedef struct LqClearanceMonitor LqClearanceMonitor;

/* It starts switched off. Both must outlive it. */
LqClearanceMonitor *lq_clearance_monitor_new(LqDocument *document, LqTimeline *timeline);
void lq_clearance_monitor_free(LqClearanceMonitor *monitor);

/* Metres; 0 is off. */
double lq_clearance_monitor_get_radius(const LqClearanceMonitor *monitor);
/* Says in a toast what the first sweep finds. */
void lq_clearance_monitor_set_radius(LqClearanceMonitor *monitor, double radius);
/* How many stretches are marked; -1 while a sweep is due. */
int lq_clearance_monitor_count(const LqClearanceMonitor *monitor);
