#include "titles/draw.h"
#include "image/srgb.h"

/* Text wraps, and then shrinks, to stay within this part of the picture. */
#define TEXT_AREA 0.92
#define FITTING_ROUNDS 4
/* The shadow's offset, in ems, and its opacity. */
#define SHADOW_OFFSET 0.04
#define SHADOW_ALPHA 0.6

static cairo_surface_t *new_surface(const LqSprite *sprite) {
    return cairo_image_surface_create_for_data((guchar *)sprite->pixels, CAIRO_FORMAT_ARGB32,
                                               (int)sprite->width, (int)sprite->height,
                                               (int)sprite->width * 4);
}

static cairo_t *new_cairo(const LqSprite *sprite) {
    cairo_surface_t *surface = new_surface(sprite);
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cr;
}

static LqVec3 encode(LqVec3 color) {
    return (LqVec3){lq_srgb_encode(color.x), lq_srgb_encode(color.y), lq_srgb_encode(color.z)};
}

static guint to_side(double pixels, guint most) {
    return (guint)CLAMP(pixels, 1, most);
}

/* Around the lines, and whatever of their ink reaches beyond them. */
static cairo_rectangle_t measure(PangoLayout *layout, double margin) {
    PangoRectangle ink, lines;
    pango_layout_get_pixel_extents(layout, &ink, &lines);
    if (ink.width == 0)
        ink = lines;
    double left = MIN(ink.x, lines.x) - margin, top = MIN(ink.y, lines.y) - margin;
    return (cairo_rectangle_t){left, top,
                               MAX(ink.x + ink.width, lines.x + lines.width) + margin - left,
                               MAX(ink.y + ink.height, lines.y + lines.height) + margin - top};
}

/* Wraps the text, and returns the scale at which it fits, which is at most `scale`. Smaller text
 * has longer lines, so it is wrapped again as it shrinks. */
static double fit(PangoLayout *layout, double scale, double width, double height) {
    for (int left = FITTING_ROUNDS;; left--) {
        pango_layout_set_width(layout, (int)fmin(width / scale * PANGO_SCALE, G_MAXINT / 2.0));
        cairo_rectangle_t box = measure(layout, 0);
        double room = fmin(width / box.width, height / box.height);
        if (room >= scale || left == 0)
            return fmin(scale, room);
        scale = sqrt(scale * room);
    }
}

LqSprite *lq_sprite_draw_text(PangoLayout *layout, const LqTitle *title, guint width,
                              guint height) {
    static const PangoAlignment alignments[] = {PANGO_ALIGN_CENTER, PANGO_ALIGN_LEFT,
                                                PANGO_ALIGN_RIGHT};
    double offset = SHADOW_OFFSET * LQ_LAYOUT_EM;
    pango_layout_set_alignment(layout, alignments[title->align]);
    double scale = fit(layout, title->size * MIN(width, height) / LQ_LAYOUT_EM, TEXT_AREA * width,
                       TEXT_AREA * height);
    cairo_rectangle_t box = measure(layout, 2 * offset);
    scale = fmin(scale, fmin(width / box.width, height / box.height));
    LqSprite *sprite = lq_sprite_new(to_side(ceil(box.width * scale), width),
                                     to_side(ceil(box.height * scale), height));
    cairo_t *cr = new_cairo(sprite);
    cairo_scale(cr, scale, scale);
    if (title->shadow) {
        cairo_push_group_with_content(cr, CAIRO_CONTENT_ALPHA);
        cairo_move_to(cr, offset - box.x, offset - box.y);
        pango_cairo_show_layout(cr, layout);
        cairo_pop_group_to_source(cr);
        cairo_paint_with_alpha(cr, SHADOW_ALPHA);
    }
    LqVec3 color = encode(title->color);
    cairo_set_source_rgb(cr, color.x, color.y, color.z);
    cairo_move_to(cr, -box.x, -box.y);
    pango_cairo_show_layout(cr, layout);
    cairo_destroy(cr);
    return sprite;
}

static LqSprite *premultiply(const LqImage *image, LqVec3 color) {
    LqSprite *sprite = lq_sprite_new(image->width, image->height);
    const double tint[] = {color.x, color.y, color.z};
    for (gsize i = 0; i < (gsize)image->width * image->height; i++) {
        guint32 alpha = lq_image_get_code_8(image, 4 * i + 3), pixel = alpha;
        for (gsize channel = 0; channel < 3; channel++)
            pixel = pixel << 8 | (guint32)lrint(lq_image_get_code_8(image, 4 * i + channel) *
                                                tint[channel] * alpha / 255);
        sprite->pixels[i] = pixel;
    }
    return sprite;
}

LqSprite *lq_sprite_draw_image(const LqImage *image, const LqTitle *title, guint width,
                               guint height) {
    double scale =
        title->scale * fmin((double)width / image->width, (double)height / image->height);
    LqSprite *sprite = lq_sprite_new(to_side(round(image->width * scale), width),
                                     to_side(round(image->height * scale), height));
    g_autoptr(LqSprite) whole = premultiply(image, encode(title->color));
    cairo_surface_t *surface = new_surface(whole);
    cairo_t *cr = new_cairo(sprite);
    cairo_scale(cr, (double)sprite->width / image->width, (double)sprite->height / image->height);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return sprite;
}
