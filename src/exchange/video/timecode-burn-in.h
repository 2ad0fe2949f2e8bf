/* Burns a timecode into an image. Its built-in glyphs need no font, and are the same on every
 * machine. Safe on any thread. */
#pragma once

#include "image/image.h"

/* Whether an image of that size has room for the text. */
gboolean lq_burn_in_fits(const char *text, guint width, guint height);
/* Draws the text, of digits, ':' and ';', white on black at the bottom centre. It must fit. */
void lq_burn_in_draw(const char *text, LqImage *image);
