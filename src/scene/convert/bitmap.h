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
void lq_bitmap_make_white(LqBitmap *picture);
void lq_bitmap_clear(LqBitmap *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqBitmap, lq_bitmap_clear)
/* Makes `file` if there is none. */
gboolean lq_bitmap_encode(LqBitmap *picture, GError **error);

gboolean lq_bitmap_is_grey(const LqBitmap *picture);
/* Whether its colours are unit vectors that point out of the surface. */
gboolean lq_bitmap_holds_normals(const LqBitmap *picture);

/* By its alpha: masked where that is clear or solid but for the edges. */
LqAlphaMode lq_bitmap_choose_alpha_mode(const LqBitmap *picture);
/* Takes the brightness of `source`, at the finer of their sizes. Channel 3 takes its alpha instead,
 * if it has any. */
void lq_bitmap_set_channel(LqBitmap *picture, guint channel, const LqBitmap *source,
                           gboolean is_inverted);
void lq_bitmap_turn_heights_to_normals(LqBitmap *picture);
