#include "guides.h"

#include "grid.h"

#include "outline.h"
#include "palette.h"
#include "silhouette.h"

/* In the widget's units. */
#define OUTLINE_THICKNESS 2
#define FINE_STRIDE 4
#define COARSE_STRIDE 20

#define HIDDEN_STRENGTH 0.35

static void draw_grid(cairo_t *cr, const LqViewRequest *request, const LqRayScene *rays,
                      double stride) {
    const LqPane *pane = &request->main;
    LqScreen screen = {pane->view, {0, 0, pane->width, pane->height}};
    g_autoptr(GArray) lines = lq_grid_trace(&screen, rays, stride * request->scale);
    LQ_EACH_IN_ARRAY (const LqGridLine, line, lines) {
        GdkRGBA color = line->role == LQ_GRID_X_AXIS   ? LQ_COLOR_X
                        : line->role == LQ_GRID_Z_AXIS ? LQ_COLOR_Z
                                                       : LQ_COLOR_GRID;
        color = lq_color_fade(color, 0.8 * line->strength);
        gdk_cairo_set_source_rgba(cr, &color);
        cairo_set_line_width(cr, request->scale * (line->role == LQ_GRID_PLAIN ? 1 : 1.5));
        cairo_move_to(cr, line->from.x, line->from.y);
        cairo_line_to(cr, line->to.x, line->to.y);
        cairo_stroke(cr);
    }
}

typedef struct {
    LqCamera camera;
    const LqRayScene *rays;
    guint node;
} Occlusion;

static double fade_if_hidden(double x, double y, gpointer data) {
    const Occlusion *test = data;
    LqRay ray = lq_camera_get_ray(&test->camera, x, y);
    return lq_silhouette_is_hidden(test->rays, test->node, ray) ? HIDDEN_STRENGTH : 1;
}

static void draw_outline(cairo_t *cr, const LqViewRequest *request, const LqFrame *frame,
                         const LqRayScene *rays) {
    const LqPane *pane = &request->main;
    g_autofree guint8 *silhouette =
        lq_silhouette_draw(request->snapshot.scene, frame, request->outlined, &pane->view,
                           pane->width * LQ_OUTLINE_SAMPLES, pane->height * LQ_OUTLINE_SAMPLES);
    int width = (int)pane->width, height = (int)pane->height;
    cairo_surface_t *band = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    lq_outline_draw(
        silhouette, width, height, OUTLINE_THICKNESS * request->scale, fade_if_hidden,
        &(Occlusion){lq_camera_make(&pane->view, width, height), rays, request->outlined},
        cairo_image_surface_get_data(band), cairo_image_surface_get_stride(band));
    cairo_surface_mark_dirty(band);
    gdk_cairo_set_source_rgba(cr, &LQ_COLOR_SELECTED);
    cairo_mask_surface(cr, band, 0, 0);
    cairo_surface_destroy(band);
}

/* In place. GTK 4.8 paints straight RGBA several times as fast as cairo's own format. */
static void unpremultiply(LqImage *image) {
    guint32 *pixels = image->pixels;
    for (gsize i = 0; i < (gsize)image->width * image->height; i++) {
        guint32 argb = pixels[i], alpha = argb >> 24;
        if (alpha == 0)
            continue;
        guint8 *rgba = (guint8 *)&pixels[i];
        for (int channel = 0; channel < 3; channel++)
            rgba[channel] = (guint8)((argb >> (16 - 8 * channel) & 255) * 255 / alpha);
        rgba[3] = (guint8)alpha;
    }
}

GdkTexture *lq_guides_draw(const LqViewRequest *request, const LqFrame *frame,
                           const LqRayScene *rays, gboolean is_fine) {
    g_autoptr(LqImage) image = lq_image_new(request->main.width, request->main.height, 8, TRUE);
    gsize stride = lq_image_get_stride(image);
    memset(image->pixels, 0, stride * image->height);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        image->pixels, CAIRO_FORMAT_ARGB32, (int)image->width, (int)image->height, (int)stride);
    cairo_t *cr = cairo_create(surface);
    if (request->has_grid)
        draw_grid(cr, request, rays, is_fine ? FINE_STRIDE : COARSE_STRIDE);
    if (request->outlined != LQ_NONE)
        draw_outline(cr, request, frame, rays);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    unpremultiply(image);
    return lq_texture_new_for_image(image);
}
