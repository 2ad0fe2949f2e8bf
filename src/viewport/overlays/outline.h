/* A smooth band around a silhouette. It needs no display; any thread. */
#pragma once

#include <glib.h>

/* A silhouette has this many samples across each pixel of its outline, both ways. */
#define LQ_OUTLINE_SAMPLES 2

/* How strong the band is, from 0 to 1, beside a covered sample at the edge. The sample's centre is
 * given in pixels. */
typedef double (*LqOutlineFunc)(double x, double y, gpointer data);

/* Writes the opacity of a band `thickness` pixels wide, just outside the silhouette, into zeroed
 * rows of `width` bytes that are `stride` bytes apart. */
void lq_outline_draw(const guint8 *silhouette, int width, int height, double thickness,
                     LqOutlineFunc get_strength, gpointer data, guint8 *opacity, int stride);
