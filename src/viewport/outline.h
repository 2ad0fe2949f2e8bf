/* A smooth band around a silhouette. It needs no display; any thread. */
#pragma once

#include <glib.h>

/* A silhouette has this many samples across each pixel of its outline, both ways. */
#define LQ_OUTLINE_SAMPLES 2

/* Writes the opacity of a band `thickness` pixels wide, just outside the silhouette, into zeroed
 * rows of `width` bytes that are `stride` bytes apart. */
void lq_outline_draw(const guint8 *silhouette, int width, int height, double thickness,
                     guint8 *opacity, int stride);
