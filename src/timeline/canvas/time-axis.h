/* Maps film times to x coordinates in the timeline. Pure functions; none needs a display. */
#pragma once

#include "fields/time-text.h"
#include "model/time-map.h"

/* It counts seconds from the start of the range, so a change of timebase or rate moves nothing. */
typedef struct {
    LqClock clock;
    double first; /* seconds at the left edge */
    double scale; /* pixels a second */
    double width;
} LqTimeAxis;

double lq_axis_get_x(const LqTimeAxis *axis, LqTime time);
double lq_axis_get_tick_x(const LqTimeAxis *axis, LqTick tick);
double lq_axis_get_seconds(const LqTimeAxis *axis, double x);
/* The nearest tick, or the nearest frame. Each stops at the ends of time. */
LqTick lq_axis_get_tick(const LqTimeAxis *axis, double x);
LqTime lq_axis_get_frame_time(const LqTimeAxis *axis, double x);

/* The time at `x` stays there. */
void lq_axis_zoom(LqTimeAxis *axis, double x, double factor);
void lq_axis_pan(LqTimeAxis *axis, double pixels);
/* Shows the range, with a margin on each side. */
void lq_axis_fit(LqTimeAxis *axis, LqRange range);

/* The part of an axis that one segment of the film covers, as an axis of scene time. */
typedef struct {
    LqTimeAxis axis;
    const LqTimeSegment *segment;
    LqTick first, last; /* the scene's ticks that it shows, both included */
    double left, right;
} LqShotAxis;

LqShotAxis lq_axis_get_shot(const LqTimeAxis *axis, const LqTimeSegment *segment);
/* Steps through those that are in view, or nearly. Start from {0}. FALSE after the last. */
gboolean lq_axis_next_shot(const LqTimeAxis *axis, const LqTimeMap *map, LqShotAxis *shot);

// NOLINTBEGIN(bugprone-macro-parentheses): `shot` is a name being declared.
#define LQ_EACH_SHOT_AXIS(shot, axis, map)                                                         \
    for (LqShotAxis shot = {0}; lq_axis_next_shot(axis, map, &shot);)
// NOLINTEND(bugprone-macro-parentheses)

/* The marks of a ruler that are in view: number `first` to `last`, every `step` seconds, with a
 * label on each that is a multiple of `labelled`. */
typedef struct {
    gint64 first, last, labelled;
    double step;
    LqClock counter; /* one of its frames is the unit that `units` counts */
    gint64 units;    /* from one mark to the next */
} LqRulerMarks;

LqRulerMarks lq_axis_get_marks(const LqTimeAxis *axis, LqTimeFormat format);
double lq_ruler_marks_get_x(const LqRulerMarks *marks, const LqTimeAxis *axis, gint64 mark);
/* FALSE before the first tick. */
gboolean lq_ruler_marks_get_time(const LqRulerMarks *marks, gint64 mark, LqTime *out);
