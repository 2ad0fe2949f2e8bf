/* The markers that playback passes. Queries allocate nothing, and are safe on any thread. */
#pragma once

#include "eval/plan.h"

/* A marker at one time. A child's marker gives an event for each instance and each loop. */
typedef struct {
    LqTime time; /* of the root */
    const char *id;
    const LqMarker *marker;
} LqEvent;

/* A query's result, in the order of travel. It borrows from the plan. */
typedef struct {
    const LqEvent *ring; /* the events that a loop can reach */
    guint ring_size, next;
    gboolean is_backward;
    guint64 left;
} LqEvents;

/* Those after `from`, up to and with `to`, whichever of the two is later. */
LqEvents lq_plan_find_events(const LqPlan *plan, LqTime from, LqTime to);
/* The same for playback that wraps in `loop`, which holds both times. It passed from the end to the
 * start `laps` times, or the other way if that is negative. */
LqEvents lq_plan_find_events_in_loop(const LqPlan *plan, LqTime from, LqTime to, LqRange loop,
                                     gint64 laps);
/* Those exactly at `time`, for where playback starts. */
LqEvents lq_plan_find_events_at(const LqPlan *plan, LqTime time);

/* NULL after the last. */
const LqEvent *lq_events_next(LqEvents *events);
