/* Draws a title's sprite for a picture of that size, for the caller to release. Private to this
 * library. */
#pragma once

#include "image/image.h"
#include "titles/fonts.h"

/* It changes the layout's width and alignment. */
LqSprite *lq_sprite_draw_text(PangoLayout *layout, const LqTitle *title, guint width, guint height);
LqSprite *lq_sprite_draw_image(const LqImage *image, const LqTitle *title, guint width,
                               guint height);
