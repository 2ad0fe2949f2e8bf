/* The few shapes that the timeline is drawn with. A painter lasts for one snapshot. */
#pragma once

#include "style.h"
#include "timeline-private.h"

typedef struct {
    GtkSnapshot *snapshot;
    GtkWidget *widget;
    LqTimeline *timeline;
    const LqPalette *palette;
    double width, height;
} LqPainter;

typedef struct {
    double left, top, right, bottom;
} LqArea;

static inline gboolean lq_area_contains(LqArea area, double x, double y) {
    return x >= area.left && x <= area.right && y >= area.top && y <= area.bottom;
}

/* The pixel column of a tick, clamped near the widget so that a float holds it exactly. */
double lq_painter_get_x(const LqPainter *painter, LqTick tick);

void lq_paint_area(const LqPainter *painter, LqArea area, GdkRGBA color);
void lq_paint_rounded(const LqPainter *painter, LqArea area, double radius, GdkRGBA color);
void lq_paint_outline(const LqPainter *painter, LqArea area, double radius, double width,
                      GdkRGBA color);
/* Until gtk_snapshot_pop. */
void lq_painter_push_clip(const LqPainter *painter, LqArea area, double radius);
/* The caller destroys it. */
cairo_t *lq_painter_new_cairo(const LqPainter *painter, LqArea area);

/* Small text with figures of one width, for the caller to release. */
PangoLayout *lq_painter_new_layout(const LqPainter *painter, const char *text, gboolean is_bold);
void lq_paint_layout(const LqPainter *painter, PangoLayout *layout, double x, double y,
                     GdkRGBA color);
/* One line, from the left of the area and in its middle, cut short to fit. Returns its width. */
double lq_paint_text(const LqPainter *painter, const char *text, LqArea area, gboolean is_bold,
                     GdkRGBA color);
/* Dimmed, centred text that says what to do about an empty area. */
void lq_paint_placeholder(const LqPainter *painter, const char *text, LqArea area);

/* The lines under the ruler's labels, and a shade over time that does not play. */
void lq_paint_time_grid(const LqPainter *painter);
void lq_paint_outside(const LqPainter *painter);
/* A line at each cut where the scene's time jumps. */
void lq_paint_jumps(const LqPainter *painter);

/* The key's shape shows its interpolation; a hollow key takes its value from a parameter or a rail.
 * `key` is NULL for a mark that stands for several. */
void lq_paint_key(const LqPainter *painter, cairo_t *cr, const LqKey *key, double x, double y,
                  double radius, GdkRGBA color);
