/* Exact time between a child's timeline and its parent's, in both directions. Pure functions. */
#pragma once

#include "eval/plan-private.h"

/* One timeline's playhead. `time` and `laps` are unused unless it is active. */
typedef struct {
    gboolean is_active;
    LqTime time;
    guint64 laps; /* how often it has looped */
} LqLocalTime;

/* Fills one for each timeline of the plan. FALSE if a time has no exact form in 64 bits. */
gboolean lq_plan_find_local_times(const LqPlan *plan, LqTime time, LqLocalTime *local_times);

/* [start, end), or the single instant `start` where the two are equal. */
typedef struct {
    LqTime start, end;
} LqTimeSpan;

/* Appends to `spans` each span of `ancestor`'s time during which `timeline` is active and within
 * `span`. FALSE if that would make more than `limit`, or a time with no exact form. */
gboolean lq_timeline_map_to_ancestor(const LqPlanTimeline *timeline, LqTimeSpan span,
                                     const LqPlanTimeline *ancestor, GArray *spans, guint64 limit);

const LqPlanTimeline *lq_timeline_find_common_ancestor(const LqPlanTimeline *a,
                                                       const LqPlanTimeline *b);
