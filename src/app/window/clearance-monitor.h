/* Marks on the timeline's ruler where the camera comes too near to a surface. It checks again on
 * another thread after each edit. Main thread only. */
#pragma once

#include "timeline.h"

typedef struct LqClearanceMonitor LqClearanceMonitor;

/* It starts switched off. Both must outlive it. */
LqClearanceMonitor *lq_clearance_monitor_new(LqDocument *document, LqTimeline *timeline);
void lq_clearance_monitor_free(LqClearanceMonitor *monitor);

/* Metres; 0 is off. */
double lq_clearance_monitor_get_radius(const LqClearanceMonitor *monitor);
/* Shows the result of the first check in a toast. */
void lq_clearance_monitor_set_radius(LqClearanceMonitor *monitor, double radius);
/* How many time ranges are marked; -1 while a check is pending. */
int lq_clearance_monitor_count(const LqClearanceMonitor *monitor);
