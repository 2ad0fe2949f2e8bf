/* Exact time between a child's timeline and its parent's, in both directions. Pure functions. */
#pragma once

#include "eval/layout.h"

/* Where one timeline stands. The rest means nothing unless it is active. */
typedef struct {
    gboolean is_active;
    LqTime time;
    guint64 laps; /* how often it has looped */
} LqMoment;

/* Fills one for each timeline of the plan. FALSE if a time has no exact form in 64 bits. */
gboolean lq_plan_find_moments(const LqPlan *plan, LqTime time, LqMoment *moments);

/* [start, end), or the single instant `start` where the two are equal. */
typedef struct {
    LqTime start, end;
} LqSpan;

/* Appends to `spans` each span of `ancestor`'s time during which `timeline` is active and within
 * `span`. FALSE if that would make more than `limit`, or a time with no exact form. */
gboolean lq_timeline_lift(const LqTimeline *timeline, LqSpan span, const LqTimeline *ancestor,
                          GArray *spans, guint64 limit);

const LqTimeline *lq_timeline_find_common(const LqTimeline *a, const LqTimeline *b);
