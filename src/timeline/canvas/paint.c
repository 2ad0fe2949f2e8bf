#include "paint.h"

#define OVERHANG 4000.0

double lq_painter_get_x(const LqPainter *painter, LqTick tick) {
    double x = round(lq_axis_get_tick_x(&painter->timeline->axis, tick));
    return CLAMP(x, -OVERHANG, painter->width + OVERHANG);
}

static graphene_rect_t to_rect(LqArea area) {
    return GRAPHENE_RECT_INIT((float)area.left, (float)area.top,
                              (float)MAX(area.right - area.left, 0),
                              (float)MAX(area.bottom - area.top, 0));
}

static GskRoundedRect to_rounded(LqArea area, double radius) {
    graphene_rect_t rect = to_rect(area);
    GskRoundedRect rounded;
    gsk_rounded_rect_init_from_rect(&rounded, &rect, (float)radius);
    return *gsk_rounded_rect_normalize(&rounded);
}

void lq_paint_area(const LqPainter *painter, LqArea area, GdkRGBA color) {
    graphene_rect_t rect = to_rect(area);
    if (rect.size.width > 0 && rect.size.height > 0)
        gtk_snapshot_append_color(painter->snapshot, &color, &rect);
}

void lq_painter_push_clip(const LqPainter *painter, LqArea area, double radius) {
    GskRoundedRect rounded = to_rounded(area, radius);
    gtk_snapshot_push_rounded_clip(painter->snapshot, &rounded);
}

void lq_paint_rounded(const LqPainter *painter, LqArea area, double radius, GdkRGBA color) {
    lq_painter_push_clip(painter, area, radius);
    lq_paint_area(painter, area, color);
    gtk_snapshot_pop(painter->snapshot);
}

void lq_paint_outline(const LqPainter *painter, LqArea area, double radius, double width,
                      GdkRGBA color) {
    GskRoundedRect rounded = to_rounded(area, radius);
    float side = (float)width;
    gtk_snapshot_append_border(painter->snapshot, &rounded, (float[]){side, side, side, side},
                               (GdkRGBA[]){color, color, color, color});
}

cairo_t *lq_painter_new_cairo(const LqPainter *painter, LqArea area) {
    area.left = MAX(area.left, 0);
    area.right = MIN(area.right, painter->width);
    graphene_rect_t rect = to_rect(area);
    return gtk_snapshot_append_cairo(painter->snapshot, &rect);
}

PangoLayout *lq_painter_new_layout(const LqPainter *painter, const char *text, gboolean is_bold) {
    PangoLayout *layout = gtk_widget_create_pango_layout(painter->widget, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(0.84));
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    if (is_bold)
        pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_attributes(layout, attributes);
    return layout;
}

void lq_paint_layout(const LqPainter *painter, PangoLayout *layout, double x, double y,
                     GdkRGBA color) {
    gtk_snapshot_save(painter->snapshot);
    gtk_snapshot_translate(painter->snapshot,
                           &GRAPHENE_POINT_INIT((float)round(x), (float)round(y)));
    gtk_snapshot_append_layout(painter->snapshot, layout, &color);
    gtk_snapshot_restore(painter->snapshot);
}

double lq_paint_text(const LqPainter *painter, const char *text, LqArea area, gboolean is_bold,
                     GdkRGBA color) {
    if (area.right - area.left < 16)
        return 0;
    g_autoptr(PangoLayout) layout = lq_painter_new_layout(painter, text, is_bold);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_width(layout, pango_units_from_double(area.right - area.left));
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    lq_paint_layout(painter, layout, area.left, (area.top + area.bottom - height) / 2, color);
    return width;
}

void lq_paint_placeholder(const LqPainter *painter, const char *text, LqArea area) {
    g_autoptr(PangoLayout) layout = lq_painter_new_layout(painter, text, FALSE);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    area.left = MAX(area.left + 8, (area.left + area.right - width) / 2);
    if (area.bottom - area.top >= height)
        lq_paint_text(painter, text, area, FALSE, painter->palette->dim_text);
}

void lq_paint_time_grid(const LqPainter *painter) {
    const LqTimeAxis *axis = &painter->timeline->axis;
    LqRulerMarks marks = lq_axis_get_marks(axis, painter->timeline->format);
    for (gint64 mark = marks.first; mark <= marks.last; mark++) {
        double x = round(lq_ruler_marks_get_x(&marks, axis, mark));
        if (mark % marks.labelled == 0)
            lq_paint_area(painter, (LqArea){x, 0, x + 1, painter->height}, painter->palette->grid);
    }
}

static void shade_beyond(const LqPainter *painter, LqRange range, GdkRGBA color) {
    lq_paint_area(painter, (LqArea){0, 0, lq_painter_get_x(painter, range.start), painter->height},
                  color);
    lq_paint_area(
        painter, (LqArea){lq_painter_get_x(painter, range.end), 0, painter->width, painter->height},
        color);
}

void lq_paint_outside(const LqPainter *painter) {
    LqDocument *document = painter->timeline->document;
    shade_beyond(painter, lq_document_get_sequence(document)->range, painter->palette->outside);
    if (lq_transport_has_range(document->transport))
        shade_beyond(painter, lq_transport_get_range(document->transport),
                     lq_color_fade(painter->palette->outside, 0.7));
}

static void trace_polygon(cairo_t *cr, double x, double y, double radius, const double *corners,
                          gsize count) {
    for (gsize i = 0; i < count; i += 2)
        cairo_line_to(cr, x + corners[i] * radius, y + corners[i + 1] * radius);
    cairo_close_path(cr);
}

static void trace_key(cairo_t *cr, const LqKey *key, double x, double y, double radius) {
    static const double diamond[] = {0, -1, 1, 0, 0, 1, -1, 0};
    static const double square[] = {-0.72, -0.72, 0.72, -0.72, 0.72, 0.72, -0.72, 0.72};
    static const double hexagon[] = {-0.5, -0.84, 0.5, -0.84, 1, 0, 0.5, 0.84, -0.5, 0.84, -1, 0};
    LqInterpolation shape = key ? key->interpolation : LQ_INTERPOLATION_LINEAR;
    cairo_new_path(cr);
    if (shape == LQ_INTERPOLATION_CUBIC)
        cairo_arc(cr, x, y, radius * 0.84, 0, 2 * G_PI);
    else if (shape > LQ_INTERPOLATION_CUBIC)
        trace_polygon(cr, x, y, radius, hexagon, G_N_ELEMENTS(hexagon));
    else if (shape == LQ_INTERPOLATION_STEP ||
             (key && (key->value.shape == LQ_SHAPE_FLAG || key->value.shape == LQ_SHAPE_NAME)))
        trace_polygon(cr, x, y, radius, square, G_N_ELEMENTS(square));
    else
        trace_polygon(cr, x, y, radius, diamond, G_N_ELEMENTS(diamond));
}

void lq_paint_key(const LqPainter *painter, cairo_t *cr, const LqKey *key, double x, double y,
                  double radius, GdkRGBA color) {
    trace_key(cr, key, x, y, radius);
    cairo_set_line_width(cr, 2);
    gdk_cairo_set_source_rgba(cr, &painter->palette->key_edge);
    cairo_stroke_preserve(cr);
    gdk_cairo_set_source_rgba(cr, &color);
    cairo_fill(cr);
    if (key && (key->parameter || key->rail)) {
        trace_key(cr, key, x, y, radius / 2);
        gdk_cairo_set_source_rgba(cr, &painter->palette->key_edge);
        cairo_fill(cr);
    }
}

void lq_paint_jumps(const LqPainter *painter) {
    const LqTimeMap *map = lq_timeline_get_map(painter->timeline);
    LQ_EACH_SHOT_AXIS(shot, &painter->timeline->axis, map)
    if (shot.segment > map->items && shot.segment->jumps != shot.segment[-1].jumps) {
        double x = lq_painter_get_x(painter, shot.segment->film.start);
        /* Lines that crowd would hide the keys. */
        if (lq_painter_get_x(painter, shot.segment->film.end) - x >= 6)
            lq_paint_area(painter, (LqArea){x, 0, x + 1, painter->height},
                          lq_color_fade(painter->palette->dim_text, 0.55));
    }
}
