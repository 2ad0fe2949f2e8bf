/* Rough glass blurs what is behind it, so its pixels wait until every tile is drawn. Only what is
 * seen through such glass is blurred, so nothing in front of it bleeds in. */
#pragma once

#include "film.h"
#include "float4.h"

/* Light that has been multiplied by its alpha, as in LqFilmPixel. */
typedef struct {
    LqF4 lit;  /* then alpha */
    LqF4 flat; /* then a weight */
} LqGlassLight;

/* Means over the pixel's samples. One that shows no rough glass counts only towards `front`. */
typedef struct {
    LqGlassLight front;  /* up to and with the nearest rough glass */
    LqF4 passed;         /* the share of `behind` that is seen; then the blur's width in pixels */
    LqGlassLight behind; /* its weight is the share of samples that show the glass */
} LqGlassPixel;

/* Threads may set different pixels at once. The others stay zero. */
typedef struct {
    guint width, height;
    LqGlassPixel *pixels;
} LqRoughGlass;

/* NULL where the machine lacks the memory. */
LqRoughGlass *lq_rough_glass_new(guint width, guint height, GError **error);
void lq_rough_glass_free(LqRoughGlass *glass);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRoughGlass, lq_rough_glass_free)

typedef void (*LqGlassPixelFunc)(gconstpointer data, gsize pixel, const LqFilmPixel *value);

/* Calls `func` on the thread pool, with the final value of each pixel that was set. */
void lq_rough_glass_resolve(const LqRoughGlass *glass, LqGlassPixelFunc func, gconstpointer data);
