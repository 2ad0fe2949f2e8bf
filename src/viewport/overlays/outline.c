#include "outline.h"

#include <math.h>

enum { FULL = LQ_OUTLINE_SAMPLES * LQ_OUTLINE_SAMPLES };

typedef struct {
    const guint8 *silhouette;
    guint8 *covered; /* how many of each pixel's samples */
    int width, height;
    guint8 *opacity;
    int stride;
} Band;

static guint8 *count_samples(const guint8 *silhouette, gsize width, gsize height) {
    guint8 *covered = g_malloc0_n(width, height);
    for (gsize y = 0; y < height * LQ_OUTLINE_SAMPLES; y++) {
        guint8 *row = &covered[y / LQ_OUTLINE_SAMPLES * width];
        for (gsize x = 0; x < width; x++)
            for (int i = 0; i < LQ_OUTLINE_SAMPLES; i++)
                row[x] += *silhouette++;
    }
    return covered;
}

/* The image's border is not an edge of the silhouette. */
static int get_covered(const Band *band, int x, int y) {
    gboolean is_inside = x >= 0 && x < band->width && y >= 0 && y < band->height;
    return is_inside ? band->covered[y * band->width + x] : FULL;
}

static gboolean is_edge(const Band *band, int x, int y) {
    return get_covered(band, x, y) > 0 &&
           get_covered(band, x - 1, y) + get_covered(band, x + 1, y) + get_covered(band, x, y - 1) +
                   get_covered(band, x, y + 1) <
               4 * FULL;
}

/* A pixel that is partly covered has its edge further in, so it reaches less far. */
static void stamp(const Band *band, int x, int y, double thickness, double strength) {
    double radius = thickness + (double)get_covered(band, x, y) / FULL;
    int reach = (int)ceil(thickness);
    for (int row = MAX(y - reach, 0); row <= MIN(y + reach, band->height - 1); row++)
        for (int column = MAX(x - reach, 0); column <= MIN(x + reach, band->width - 1); column++) {
            double coverage = radius - sqrt((row - y) * (row - y) + (column - x) * (column - x));
            double uncovered = 1 - (double)get_covered(band, column, row) / FULL;
            guint8 level = (guint8)(255 * strength * CLAMP(coverage, 0, 1) * uncovered);
            guint8 *pixel = &band->opacity[row * band->stride + column];
            *pixel = MAX(*pixel, level);
        }
}

/* At the first of the pixel's samples that is covered. */
static double sample_strength(const Band *band, int x, int y, LqOutlineFunc get_strength,
                              gpointer data) {
    for (int row = y * LQ_OUTLINE_SAMPLES; row < (y + 1) * LQ_OUTLINE_SAMPLES; row++)
        for (int column = x * LQ_OUTLINE_SAMPLES; column < (x + 1) * LQ_OUTLINE_SAMPLES; column++)
            if (band->silhouette[row * band->width * LQ_OUTLINE_SAMPLES + column])
                return get_strength((column + 0.5) / LQ_OUTLINE_SAMPLES,
                                    (row + 0.5) / LQ_OUTLINE_SAMPLES, data);
    return 0;
}

void lq_outline_draw(const guint8 *silhouette, int width, int height, double thickness,
                     LqOutlineFunc get_strength, gpointer data, guint8 *opacity, int stride) {
    g_autofree guint8 *covered = count_samples(silhouette, (gsize)width, (gsize)height);
    Band band = {silhouette, covered, width, height, opacity, stride};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (is_edge(&band, x, y))
                stamp(&band, x, y, thickness, sample_strength(&band, x, y, get_strength, data));
}
