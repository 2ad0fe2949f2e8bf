/* What the curve editor's drawing and its gestures share. */
#pragma once

#include "canvas/time-canvas.h"
#include "plot.h"

typedef struct {
    /* The value range follows the curves, unless it is held for this lane. */
    const char *held_lane;
    LqValueRange range;
    guint hidden; /* a bit each */
} LqCurveView;

/* The plot of the lane shown. */
LqPlot lq_curve_view_make_plot(const LqCurveView *view, LqTimeline *timeline);
/* Whether the key's handles are shown. */
gboolean lq_curve_view_has_handles(LqTimeline *timeline, const char *lane,
                                   const LqPlotPoint *point);
/* The legend's button for one of a value's three components. */
LqArea lq_curve_view_get_legend_area(LqTimeline *timeline, guint index);

/* `state` starts with an LqCurveView. */
void lq_paint_curves(const LqPainter *painter, gpointer state);
