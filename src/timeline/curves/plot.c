#include "plot.h"

#include "eval/frame.h"
#include "fields/number-text.h"

#define HANDLE_LENGTH 46.0
/* The part of the height that is left free above and below the curves. */
#define HEADROOM 0.12

/* Between ticks too: in a coarse timebase, a tick is many pixels wide. */
static LqTime get_time(const LqTimeAxis *axis, double x) {
    LqTick tick = lq_axis_get_tick(axis, x);
    double tick_width = axis->scale / (double)axis->clock.ticks_per_second;
    double rest = (x - lq_axis_get_tick_x(axis, tick)) / tick_width;
    if (tick_width < 0.01 || fabs(rest) >= 1 || (rest < 0 && tick == 0))
        return lq_time_from_tick(tick);
    enum { PARTS = 1 << 16 };
    guint64 parts = (guint64)((rest < 0 ? rest + 1 : rest) * PARTS);
    LqRatio fraction = lq_ratio_new(MIN(parts, PARTS - 1), PARTS);
    return (LqTime){tick - (rest < 0), fraction.num, fraction.den};
}

static void add_point(LqPlot *plot, const LqShotAxis *shot, double x, LqTime time,
                      const LqKey *key) {
    const LqProperty *property = &plot->sampler.property;
    LqPlotPoint point = {x, .key = key, shot->segment, shot->axis.scale};
    LqValue value;
    if (!lq_lane_sampler_get_value(&plot->sampler, time, &value))
        return;
    if (value.shape == LQ_SHAPE_NAME)
        value = lq_value_from_number(lq_property_find_value(property, value.name));
    plot->components = lq_value_to_display(&value, property->unit, point.shown);
    if (value.shape == LQ_SHAPE_QUAD && plot->points->len > 0) {
        const double *before =
            g_array_index(plot->points, LqPlotPoint, plot->points->len - 1).shown;
        for (guint i = 0; i < 3; i++)
            point.shown[i] = before[i] + remainder(point.shown[i] - before[i], 360);
    }
    g_array_append_val(plot->points, point);
}

/* At most one key between two samples, so the work is bounded by the width. */
static void add_points(LqPlot *plot, const LqShotAxis *shot) {
    const LqTimeAxis *axis = &shot->axis;
    LqKeys keys = plot->sampler.keys;
    double left = MAX(shot->left, -4 * LQ_PLOT_STEP),
           right = MIN(shot->right, axis->width + 4 * LQ_PLOT_STEP);
    for (int step = (int)floor(left / LQ_PLOT_STEP);
         left <= right && step <= (int)ceil(right / LQ_PLOT_STEP); step++) {
        double x = CLAMP(step * LQ_PLOT_STEP, left, right);
        LqTime time = x == shot->left    ? shot->segment->scene.start
                      : x == shot->right ? shot->segment->scene.end
                                         : get_time(axis, x);
        add_point(plot, shot, x, time, NULL);
        guint index = lq_keys_search(keys, lq_time_ceil(time));
        if (index == keys.count || keys.items[index].tick > shot->last)
            continue;
        LqTime at = lq_time_from_tick(keys.items[index].tick);
        if (x == shot->right ||
            lq_axis_get_x(axis, at) < MIN((step + 1) * LQ_PLOT_STEP, shot->right))
            add_point(plot, shot, lq_axis_get_x(axis, at), at, &keys.items[index]);
    }
}

gboolean lq_plot_hides(const LqPlot *plot, guint hidden, guint index) {
    return plot->components > 1 && (hidden & (1u << index));
}

LqValueRange lq_plot_fit(const LqPlot *plot, guint hidden) {
    LqValueRange range = {INFINITY, -INFINITY};
    LQ_EACH_IN_ARRAY (const LqPlotPoint, point, plot->points)
        for (guint index = 0; index < plot->components; index++) {
            double shown = point->shown[index];
            if (!lq_plot_hides(plot, hidden, index))
                range = (LqValueRange){MIN(range.low, shown), MAX(range.high, shown)};
        }
    if (!(range.low <= range.high))
        return (LqValueRange){-1, 1};
    double size = range.high - range.low, least = MAX(fabs(range.high) * 1e-9, 1e-6);
    double room = size < least ? MAX(1, least) : size * HEADROOM;
    return (LqValueRange){range.low - room, range.high + room};
}

LqPlot lq_plot_new(const LqPlan *plan, const LqRowLane *lane, const LqTimeAxis *axis, double top,
                   double bottom) {
    LqPlot plot = {lane, .axis = axis, .points = g_array_new(FALSE, FALSE, sizeof(LqPlotPoint)),
                   .top = top, .bottom = MAX(bottom, top + 1)};
    if (lane) {
        plot.sampler = lq_lane_sampler_new(plan, &lane->lane);
        LQ_EACH_SHOT_AXIS(shot, axis, lq_plan_get_time_map(plan))
        add_points(&plot, &shot);
    }
    return plot;
}

void lq_plot_clear(LqPlot *plot) {
    lq_lane_sampler_clear(&plot->sampler);
    g_clear_pointer(&plot->points, g_array_unref);
}

double lq_plot_get_units_per_pixel(const LqPlot *plot) {
    return (plot->range.high - plot->range.low) / (plot->bottom - plot->top);
}

double lq_plot_get_y(const LqPlot *plot, double shown) {
    double y = plot->bottom - (shown - plot->range.low) / lq_plot_get_units_per_pixel(plot);
    return CLAMP(y, -1e5, 1e5);
}

gboolean lq_plot_get_handle(const LqPlot *plot, const LqPlotPoint *point, guint index,
                            gboolean is_out, double *x, double *y) {
    const LqLaneSampler *sampler = &plot->sampler;
    const LqKey *key = point->key, *first = sampler->keys.items;
    gboolean has_span = is_out ? key < first + sampler->keys.count - 1 : key > first;
    LqValue value, in, out;
    if (!has_span || key[is_out ? 0 : -1].interpolation != LQ_INTERPOLATION_CUBIC ||
        !lq_lane_sampler_get_value(sampler, lq_time_from_tick(key->tick), &value) ||
        !lq_lane_sampler_get_slopes(sampler, key->tick, &in, &out))
        return FALSE;
    double slope[3];
    lq_slope_to_display(&value, is_out ? &out : &in, sampler->property.unit, slope);
    double angle = atan2(slope[index] / lq_plot_get_units_per_pixel(plot), point->scale);
    double length = is_out ? HANDLE_LENGTH : -HANDLE_LENGTH;
    *x = point->x + cos(angle) * length;
    *y = lq_plot_get_y(plot, point->shown[index]) - sin(angle) * length;
    return TRUE;
}

GArray *lq_plot_camera_speed(const LqPlan *plan, const LqTimeAxis *axis) {
    GArray *speeds = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    LqTime before = get_time(axis, -LQ_PLOT_STEP / 2);
    const LqShot *shot = lq_frame_sample(frame, before) ? lq_frame_get_shot(frame) : NULL;
    for (int step = 0; step <= (int)(axis->width / LQ_PLOT_STEP); step++) {
        LqVec3 from = shot ? shot->view.translation : (LqVec3){NAN, NAN, NAN};
        LqTime now = get_time(axis, (step + 0.5) * LQ_PLOT_STEP);
        double seconds = (lq_time_since(now, before.whole) - lq_time_since(before, before.whole)) /
                         (double)axis->clock.ticks_per_second;
        shot = lq_frame_sample_after(frame, before, now) ? lq_frame_get_shot(frame) : NULL;
        gboolean is_smooth =
            shot && seconds > 0 &&
            !(shot->discontinuities & (LQ_DISCONTINUITY_CUT | LQ_DISCONTINUITY_LOOP));
        double speed = is_smooth ? lq_vec3_distance(from, shot->view.translation) / seconds : NAN;
        g_array_append_val(speeds, speed);
        before = now;
    }
    return speeds;
}
