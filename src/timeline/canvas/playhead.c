/* The playhead and the hint lie on a layer of their own, so that playing redraws no row. */
#include "time-canvas.h"

#define HINT_WIDTH 340

static PangoLayout *new_label(const LqPainter *painter) {
    LqTime time = lq_timeline_get_time(painter->timeline);
    return lq_painter_new_layout(painter, lq_timeline_show_time(painter->timeline, time).text,
                                 TRUE);
}

static double get_x(LqTimeline *timeline) {
    return round(lq_axis_get_x(&timeline->axis, lq_timeline_get_time(timeline)));
}

LqArea lq_playhead_get_head(const LqPainter *painter) {
    double x = get_x(painter->timeline);
    if (x < 0 || x > painter->width)
        return (LqArea){0};
    g_autoptr(PangoLayout) label = new_label(painter);
    int width;
    pango_layout_get_pixel_size(label, &width, NULL);
    double half = ceil(MAX(width / 2.0 + 6, 11));
    double middle = CLAMP(x, half, painter->width - half - 1);
    return (LqArea){middle - half, 11, middle + half + 1, LQ_RULER_HEIGHT - 5};
}

static void draw_playhead(const LqPainter *painter) {
    LqArea head = lq_playhead_get_head(painter);
    if (head.left == head.right)
        return;
    g_autoptr(PangoLayout) label = new_label(painter);
    int width, height;
    pango_layout_get_pixel_size(label, &width, &height);
    double x = get_x(painter->timeline);
    lq_paint_area(painter, (LqArea){x - 0.5, head.top + 4, x + 1.5, painter->height},
                  painter->palette->accent);
    lq_paint_rounded(painter, head, 5, painter->palette->accent);
    lq_paint_layout(painter, label, (head.left + head.right - width) / 2,
                    (head.top + head.bottom - height) / 2, painter->palette->on_color);
}

static void draw_hint(const LqPainter *painter, const LqHint *hint) {
    g_autoptr(PangoLayout) label = lq_painter_new_layout(painter, hint->text, !hint->is_refusal);
    pango_layout_set_width(label, HINT_WIDTH * PANGO_SCALE);
    int width, height;
    pango_layout_get_pixel_size(label, &width, &height);
    double left = round(MAX(MIN(hint->x + 14, painter->width - width - 20), 2));
    double top =
        hint->y + 16 + height + 10 <= painter->height ? hint->y + 16 : hint->y - height - 24;
    top = round(MAX(MIN(top, painter->height - height - 10), 2));
    lq_paint_rounded(painter, (LqArea){left, top, left + width + 16, top + height + 8}, 6,
                     hint->is_refusal ? (GdkRGBA){0.75f, 0.11f, 0.16f, 1}
                                      : (GdkRGBA){0, 0, 0, 0.82f});
    lq_paint_layout(painter, label, left + 8, top + 4, painter->palette->on_color);
}

static void draw(const LqPainter *painter, gpointer state) {
    draw_playhead(painter);
    if (painter->timeline->hint.text)
        draw_hint(painter, &painter->timeline->hint);
}

GtkWidget *lq_playhead_new(LqTimeline *timeline) {
    static const LqCanvasTool tool = {.draw = draw};
    GtkWidget *playhead = lq_time_canvas_new(timeline, &tool, "playhead", _("Playhead"));
    LQ_CONNECT(timeline->transport, "changed", gtk_widget_queue_draw, playhead);
    return playhead;
}
