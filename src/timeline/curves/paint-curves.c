#include "curve-editor.h"
#include "fields/number-text.h"
#include "model/choice-labels.h"

#define LEGEND_HEIGHT 24.0
#define LEGEND_WIDTH 58.0
/* The part of the height that the camera's speed takes. */
#define SPEED_SHARE 0.32
/* With more keys selected than this, handles would only be in the way. */
#define MAX_KEYS_WITH_HANDLES 16

static double get_speed_top(LqTimeline *timeline) {
    double height = gtk_widget_get_height(timeline->curves);
    return round(timeline->shows_speed ? height * (1 - SPEED_SHARE) : height);
}

LqPlot lq_curve_view_make_plot(const LqCurveView *view, LqTimeline *timeline) {
    const LqRowLane *lane = lq_timeline_get_lane(timeline);
    LqPlot plot = lq_plot_new(timeline->rows->plan, lane, &timeline->axis, LEGEND_HEIGHT - 6,
                              get_speed_top(timeline));
    plot.range =
        lane && lane->name == view->held_lane ? view->range : lq_plot_fit(&plot, view->hidden);
    return plot;
}

gboolean lq_curve_view_has_handles(LqTimeline *timeline, const char *lane,
                                   const LqPlotPoint *point) {
    const GArray *selected = g_hash_table_lookup(timeline->selected_ticks, lane);
    return point->key && selected && selected->len <= MAX_KEYS_WITH_HANDLES &&
           lq_timeline_is_key_selected(timeline, lane, point->key->tick);
}

LqArea lq_curve_view_get_legend_area(LqTimeline *timeline, guint index) {
    double left = timeline->axis.width - 4 - (3 - index) * LEGEND_WIDTH;
    return (LqArea){left, 3, left + LEGEND_WIDTH - 4, LEGEND_HEIGHT - 3};
}

static GdkRGBA get_curve_color(const LqPainter *painter, const LqPlot *plot, guint index) {
    return plot->components == 1 ? painter->palette->axes[3] : painter->palette->axes[index];
}

static const char *label_grid_line(const LqProperty *property, double level, LqShortText *text) {
    if (property->type == LQ_TYPE_BOOL)
        return level == 0 ? _("off") : level == 1 ? _("on") : NULL;
    if (property->type == LQ_TYPE_ENUM)
        return level >= 0 && level < property->values.count
                   ? lq_property_get_value_label(property, property->values.items[(guint)level])
                   : NULL;
    *text = lq_number_show(level);
    g_strlcat(
        text->text,
        lq_unit_get_suffix(property->type == LQ_TYPE_QUATERNION ? LQ_UNIT_RADIAN : property->unit),
        sizeof text->text);
    return text->text;
}

static void draw_value_grid(const LqPainter *painter, const LqPlot *plot) {
    const LqProperty *property = &plot->sampler.property;
    double step = lq_round_step_up(lq_plot_get_units_per_pixel(plot) * 24);
    if (lq_type_is_discrete(property->type))
        step = MAX(step, 1);
    double first = ceil(plot->range.low / step);
    for (int i = 0; i < 200 && (first + i) * step <= plot->range.high; i++) {
        double level = (first + i) * step, y = round(lq_plot_get_y(plot, level));
        LqShortText storage;
        const char *name = label_grid_line(property, level, &storage);
        if (!name)
            continue;
        lq_paint_area(painter, (LqArea){0, y, painter->width, y + 1},
                      level == 0 ? lq_color_fade(painter->palette->dim_text, 0.35)
                                 : painter->palette->grid);
        if (y > LEGEND_HEIGHT + 12)
            lq_paint_text(painter, name, (LqArea){4, y - 15, 140, y}, FALSE,
                          painter->palette->dim_text);
    }
}

static const LqPlotPoint *get_point(const LqPlot *plot, guint index) {
    return &g_array_index(plot->points, LqPlotPoint, index);
}

static void draw_handles(const LqPainter *painter, cairo_t *cr, const LqPlot *plot,
                         const LqPlotPoint *point, guint index) {
    GdkRGBA color = painter->palette->selection;
    gdk_cairo_set_source_rgba(cr, &color);
    cairo_set_line_width(cr, 1);
    for (int is_out = 0; is_out < 2; is_out++) {
        double x, y;
        if (!lq_plot_get_handle(plot, point, index, is_out, &x, &y))
            continue;
        cairo_move_to(cr, point->x, lq_plot_get_y(plot, point->shown[index]));
        cairo_line_to(cr, x, y);
        cairo_stroke(cr);
        cairo_arc(cr, x, y, 3.2, 0, 2 * G_PI);
        cairo_fill(cr);
    }
}

static void draw_keys(const LqPainter *painter, cairo_t *cr, const LqPlot *plot, guint index) {
    const char *lane = plot->lane->name;
    double last_x = -INFINITY;
    for (guint i = 0; i < plot->points->len; i++) {
        const LqPlotPoint *point = get_point(plot, i);
        if (!point->key)
            continue;
        gboolean is_dense = point->x - last_x < 5;
        gboolean is_selected =
            lq_timeline_is_key_selected(painter->timeline, lane, point->key->tick);
        GdkRGBA color =
            is_selected ? painter->palette->selection : get_curve_color(painter, plot, index);
        double y = lq_plot_get_y(plot, point->shown[index]);
        last_x = point->x;
        if (lq_curve_view_has_handles(painter->timeline, lane, point))
            draw_handles(painter, cr, plot, point, index);
        if (is_dense) {
            gdk_cairo_set_source_rgba(cr, &color);
            cairo_rectangle(cr, point->x - 1, y - 1.5, 2, 3);
            cairo_fill(cr);
        } else {
            lq_paint_key(painter, cr, point->key, point->x, y, 5, color);
        }
    }
}

static void draw_curve(const LqPainter *painter, cairo_t *cr, const LqPlot *plot, guint index) {
    GdkRGBA color = get_curve_color(painter, plot, index);
    cairo_new_path(cr);
    for (guint i = 0; i < plot->points->len; i++) {
        const LqPlotPoint *point = get_point(plot, i);
        if (i > 0 && point->segment->jumps != point[-1].segment->jumps)
            cairo_new_sub_path(cr);
        cairo_line_to(cr, point->x, lq_plot_get_y(plot, point->shown[index]));
    }
    gdk_cairo_set_source_rgba(cr, &color);
    cairo_set_line_width(cr, 1.7);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_stroke(cr);
}

static void draw_legend(const LqPainter *painter, const LqPlot *plot, guint hidden) {
    const LqLane *lane = &plot->lane->lane;
    const LqPlan *plan = painter->timeline->rows->plan;
    g_autofree char *title =
        g_strdup_printf("%s › %s",
                        lane->track ? lq_plan_get_label(plan, LQ_PART_BINDING, lane->track->binding)
                                    : lq_plan_get_label(plan, LQ_PART_RAIL, lane->rail->id),
                        lq_property_get_label(&plot->sampler.property));
    lq_paint_text(painter, title, (LqArea){4, 0, painter->width - 3 * LEGEND_WIDTH, LEGEND_HEIGHT},
                  TRUE, painter->palette->text);
    for (guint index = 0; plot->components == 3 && index < 3; index++) {
        LqArea area = lq_curve_view_get_legend_area(painter->timeline, index);
        double strength = hidden & (1u << index) ? 0.35 : 1;
        GdkRGBA color = lq_color_fade(painter->palette->axes[index], strength);
        lq_paint_rounded(painter, area, 9, painter->palette->background);
        lq_paint_rounded(painter, area, 9, lq_color_fade(color, 0.16));
        lq_paint_rounded(painter, (LqArea){area.left + 7, 9, area.left + 13, 15}, 3, color);
        area.left += 18;
        lq_paint_text(painter, lq_type_get_component_label(plot->sampler.property.type, index),
                      area, FALSE, lq_color_fade(painter->palette->text, strength));
    }
}

static void draw_speed(const LqPainter *painter, LqArea area) {
    g_autoptr(GArray) speeds =
        lq_plot_camera_speed(painter->timeline->rows->plan, &painter->timeline->axis);
    const double *speed = (const double *)speeds->data;
    double fastest = 0;
    for (guint i = 0; i < speeds->len; i++)
        fastest = fmax(fastest, speed[i]);
    double scale = (area.bottom - area.top - 20) / MAX(fastest, 1e-9), floor_y = area.bottom - 1;
    lq_paint_area(painter, area, painter->palette->group_row);
    lq_paint_area(painter, (LqArea){0, area.top, area.right, area.top + 1},
                  lq_color_fade(painter->palette->dim_text, 0.3));
    cairo_t *cr = lq_painter_new_cairo(painter, area);
    for (guint i = 0; i < speeds->len; i++)
        if (!isnan(speed[i]))
            cairo_rectangle(cr, (i - 0.5) * LQ_PLOT_STEP, floor_y, LQ_PLOT_STEP, -speed[i] * scale);
    GdkRGBA color = painter->palette->selection, fill = lq_color_fade(color, 0.16);
    gdk_cairo_set_source_rgba(cr, &fill);
    cairo_fill(cr);
    for (guint i = 0; i < speeds->len; i++)
        if (isnan(speed[i]))
            cairo_new_sub_path(cr);
        else
            cairo_line_to(cr, i * LQ_PLOT_STEP, floor_y - speed[i] * scale);
    gdk_cairo_set_source_rgba(cr, &color);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
    cairo_destroy(cr);
    g_autofree char *title = g_strdup_printf(_("Camera speed, up to %.3g m/s"), fastest);
    lq_paint_text(painter, title, (LqArea){4, area.top + 1, area.right, area.top + 18}, FALSE,
                  painter->palette->dim_text);
}

void lq_paint_curves(const LqPainter *painter, gpointer state) {
    const LqCurveView *view = state;
    g_auto(LqPlot) plot = lq_curve_view_make_plot(view, painter->timeline);
    LqArea area = {0, 0, painter->width, get_speed_top(painter->timeline)};
    lq_paint_outside(painter);
    lq_paint_time_grid(painter);
    lq_paint_jumps(painter);
    if (painter->timeline->shows_speed)
        draw_speed(painter, (LqArea){0, area.bottom, painter->width, painter->height});
    if (plot.points->len == 0) {
        lq_paint_placeholder(painter, _("Select a track with keys to see its curves"), area);
        return;
    }
    draw_value_grid(painter, &plot);
    cairo_t *cr = lq_painter_new_cairo(painter, area);
    for (guint pass = 0; pass < 2; pass++)
        for (guint index = plot.components; index-- > 0;) {
            if (lq_plot_hides(&plot, view->hidden, index))
                continue;
            if (pass == 0)
                draw_curve(painter, cr, &plot, index);
            else
                draw_keys(painter, cr, &plot, index);
        }
    cairo_destroy(cr);
    draw_legend(painter, &plot, view->hidden);
}
