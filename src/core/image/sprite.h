/* A title, drawn for a picture of one size. Immutable and counted, so any thread may read one. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
    guint width, height; /* never more than the picture's */
    guint32 *pixels;     /* 0xAARRGGBB: sRGB, premultiplied, top row first, rows packed */
} LqSprite;

/* Clear, for its maker to fill. */
LqSprite *lq_sprite_new(guint width, guint height);
LqSprite *lq_sprite_ref(LqSprite *sprite);
void lq_sprite_unref(LqSprite *sprite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSprite, lq_sprite_unref)

/* Its left or top edge, given the title's x or y. */
static inline guint lq_sprite_place(double part, guint side, guint picture_side) {
    return (guint)lround(part * (picture_side - side));
}
