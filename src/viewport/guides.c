#include "guides.h"

#include "grid.h"
#include "outline.h"
#include "palette.h"
#include "silhouette.h"

/* In the widget's units. */
#define OUTLINE_THICKNESS 2
#define FINE_STRIDE 4
#define COARSE_STRIDE 20

static void draw_grid(cairo_t *cr, const LqOrder *order, const LqGeometry *geometry,
                      double stride) {
    const LqPane *pane = &order->main;
    LqScreen screen = {pane->view, {0, 0, pane->width, pane->height}};
    g_autoptr(GArray) lines = lq_grid_trace(&screen, geometry, stride * order->scale);
    for (guint i = 0; i < lines->len; i++) {
        const LqGridLine *line = &g_array_index(lines, LqGridLine, i);
        GdkRGBA color = line->role == LQ_GRID_X_AXIS   ? LQ_COLOR_X
                        : line->role == LQ_GRID_Z_AXIS ? LQ_COLOR_Z
                                                       : LQ_COLOR_GRID;
        color = lq_color_fade(color, 0.8 * line->strength);
        gdk_cairo_set_source_rgba(cr, &color);
        cairo_set_line_width(cr, order->scale * (line->role == LQ_GRID_PLAIN ? 1 : 1.5));
        cairo_move_to(cr, line->from.x, line->from.y);
        cairo_line_to(cr, line->to.x, line->to.y);
        cairo_stroke(cr);
    }
}

static void draw_outline(cairo_t *cr, const LqOrder *order, const LqFrame *frame) {
    const LqPane *pane = &order->main;
    g_autofree guint8 *silhouette =
        lq_silhouette_draw(order->moment.scene, frame, order->outlined, &pane->view,
                           pane->width * LQ_OUTLINE_SAMPLES, pane->height * LQ_OUTLINE_SAMPLES);
    int width = (int)pane->width, height = (int)pane->height;
    cairo_surface_t *band = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    lq_outline_draw(silhouette, width, height, OUTLINE_THICKNESS * order->scale,
                    cairo_image_surface_get_data(band), cairo_image_surface_get_stride(band));
    cairo_surface_mark_dirty(band);
    gdk_cairo_set_source_rgba(cr, &LQ_COLOR_SELECTED);
    cairo_mask_surface(cr, band, 0, 0);
    cairo_surface_destroy(band);
}

GdkTexture *lq_guides_draw(const LqOrder *order, const LqFrame *frame, const LqGeometry *geometry,
                           gboolean is_fine) {
    int width = (int)order->main.width, height = (int)order->main.height;
    gsize stride = (gsize)width * 4, size = stride * (gsize)height;
    guint8 *pixels = g_malloc0(size);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32,
                                                                   width, height, (int)stride);
    cairo_t *cr = cairo_create(surface);
    if (order->has_grid)
        draw_grid(cr, order, geometry, is_fine ? FINE_STRIDE : COARSE_STRIDE);
    if (order->outlined != LQ_NONE)
        draw_outline(cr, order, frame);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, stride);
}
