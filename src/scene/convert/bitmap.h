/* The pictures of a model's maps. Private to this library. An error gives the cause; the caller
 * names the file. */
#pragma once

#include "conversion.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
    GdkPixbuf *pixels; /* always four channels */
    GBytes *file;      /* the same as PNG, JPEG or WebP; NULL until there is such a file */
} LqBitmap;

/* Also reads TGA, BMP and TIFF, which it knows by the ending of `name`. */
gboolean lq_bitmap_load(LqBitmap *picture, GBytes *bytes, const char *name, GError **error);
LqBitmap lq_bitmap_make_white(int width, int height);
void lq_bitmap_clear(LqBitmap *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqBitmap, lq_bitmap_clear)
/* Makes `file` if there is none. */
gboolean lq_bitmap_encode(LqBitmap *picture, GError **error);
/* Its texels, to be changed: it drops its file. Rows have no padding. */
guint8 *lq_bitmap_edit(LqBitmap *picture);
gsize lq_bitmap_count_texels(const LqBitmap *picture);

LqVec3 lq_normal_from_texel(const guint8 *texel);
/* `normal` may have any length. */
void lq_normal_to_texel(LqVec3 normal, guint8 *texel);

gboolean lq_bitmap_is_grey(const LqBitmap *picture);
/* Whether its colours are unit vectors that point out of the surface. */
gboolean lq_bitmap_holds_normals(const LqBitmap *picture);

/* By its alpha: masked where that is clear or solid but for the edges. */
LqAlphaMode lq_bitmap_choose_alpha_mode(const LqBitmap *picture);
/* Takes the alpha of `source`, which has the same size, or else its brightness. */
void lq_bitmap_set_channel(LqBitmap *picture, guint channel, const LqBitmap *source,
                           gboolean takes_alpha, gboolean is_inverted);
void lq_bitmap_turn_heights_to_normals(LqBitmap *picture);
