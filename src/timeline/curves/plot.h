/* One lane as curves on the time axis, in display units. Needs no display. */
#pragma once

#include "canvas/time-axis.h"
#include "lane-sampler.h"

/* Pixels from one sample of a curve to the next. */
#define LQ_PLOT_STEP 2.0

typedef struct {
    double low, high;
} LqValueRange;

typedef struct {
    double x, shown[3];
    const LqKey *key; /* NULL for a sample between keys */
    const LqTimeSegment *segment;
    double scale; /* pixels to a second of the scene */
} LqPlotPoint;

/* Borrows the axis, and from the plan. */
typedef struct {
    const LqRowLane *lane; /* or NULL */
    LqLaneSampler sampler;
    const LqTimeAxis *axis;
    guint components;
    /* Left to right: samples, and the keys in view, thinned where they crowd. Angles are unwound,
     * so that a curve never jumps by a whole turn. */
    GArray *points;
    LqValueRange range; /* of the values, from the bottom to the top */
    double top, bottom; /* pixels */
} LqPlot;

/* It has no points if the lane is NULL, or has no keys or has errors. The caller sets its range. */
LqPlot lq_plot_new(const LqPlan *plan, const LqRowLane *lane, const LqTimeAxis *axis, double top,
                   double bottom);
void lq_plot_clear(LqPlot *plot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqPlot, lq_plot_clear)

/* `hidden_parts` has a bit for each of a value's three parts that is not drawn. */
gboolean lq_plot_hides(const LqPlot *plot, guint hidden, guint index);
/* The range that holds all that is drawn. */
LqValueRange lq_plot_fit(const LqPlot *plot, guint hidden);

double lq_plot_get_y(const LqPlot *plot, double shown);
double lq_plot_get_units_per_pixel(const LqPlot *plot);

/* The tip of a tangent's handle. FALSE where the span on that side is not smooth. */
gboolean lq_plot_get_handle(const LqPlot *plot, const LqPlotPoint *point, guint index,
                            gboolean is_out, double *x, double *y);

/* The speed of the shot's camera at each LQ_PLOT_STEP, in metres a second: NAN across a cut, and
 * where there is no view. The caller releases the array of doubles. */
GArray *lq_plot_camera_speed(const LqPlan *plan, const LqTimeAxis *axis);
