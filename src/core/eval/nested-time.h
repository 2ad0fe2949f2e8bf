/* Exact time between a child's timeline and its parent's, in both directions. Pure functions. */
#pragma once

#include "eval/plan-private.h"

/* One timeline's playhead. The other members are unused unless it is active. */
typedef struct {
    gboolean is_active;
    LqTime time, scene; /* its film time, and the scene time that this plays */
    const LqTimeSegment *segment;
    guint64 laps; /* how often it has looped */
} LqLocalTime;

/* The root's playhead at a film time. */
LqLocalTime lq_plan_find_root_time(const LqPlan *plan, LqTime time);
/* The last cut that has started, or else the first. The timeline must have one. */
const LqPlanCut *lq_timeline_find_cut(const LqPlanTimeline *timeline, LqTime time);
/* One timeline's playhead at a film time of the root, and how many of its seconds pass in one of
 * the root's. FALSE if it is not active. */
gboolean lq_timeline_follow(const LqPlan *plan, const LqPlanTimeline *timeline, LqTime time,
                            LqLocalTime *out, double *speed);
/* Fills one for each timeline of the plan. FALSE if a time has no exact form in 64 bits. `outgoing`
 * is NULL, or a timeline that plays the shot which it is dissolving from. */
gboolean lq_plan_find_local_times(const LqPlan *plan, LqLocalTime root,
                                  const LqPlanTimeline *outgoing, LqLocalTime *local_times);
/* The same as they were when `timeline`, which is active `now`, was at the earlier scene time
 * `scene`. It and its ancestors go back in their scenes, through no cut and no loop. */
gboolean lq_plan_rewind_local_times(const LqPlan *plan, const LqLocalTime *now,
                                    const LqPlanTimeline *timeline, LqTime scene,
                                    LqLocalTime *local_times);

/* Each appends to `spans`, and gives FALSE if that would make more than `limit`, or a time with no
 * exact form. */
/* The spans of `ancestor`'s scene time during which `timeline` is active. */
gboolean lq_timeline_find_active_spans(const LqPlanTimeline *timeline,
                                       const LqPlanTimeline *ancestor, GArray *spans,
                                       guint64 limit);
/* The spans of the root's film time in which `timeline` plays its own `film` with no jump. */
gboolean lq_timeline_find_film_spans(const LqPlanTimeline *timeline, LqTimeSpan film, GArray *spans,
                                     guint64 limit);
/* The instants of the root's film time at which `timeline` plays that scene time. */
gboolean lq_timeline_find_occurrences(const LqPlanTimeline *timeline, LqTime scene, GArray *spans,
                                      guint64 limit);
const LqPlanTimeline *lq_timeline_find_common_ancestor(const LqPlanTimeline *a,
                                                       const LqPlanTimeline *b);
