#include "rough-glass.h"

#include "threads/thread-pool.h"

/* Level n of the pyramid has a texel for each square of 2^n pixels. Level 0 is the glass itself. */
#define MAX_LEVELS 16

typedef struct {
    guint width, height;
    const char *texels; /* of LqGlassLight, `stride` bytes apart */
    gsize stride;
} Level;

typedef struct {
    const LqRoughGlass *glass;
    Level levels[MAX_LEVELS];
    guint count;
    LqGlassLight *unfilled; /* the last level's texels */
    LqGlassPixelFunc func;
    gconstpointer data;
} Pyramid;

LqRoughGlass *lq_rough_glass_new(guint width, guint height, GError **error) {
    LqRoughGlass glass = {width, height, g_try_new0(LqGlassPixel, (gsize)width * height)};
    if (glass.pixels)
        return g_memdup2(&glass, sizeof glass);
    lq_fail(error, LQ_ERROR_UNSUPPORTED, _("There is not enough memory for an image of %ux%u"),
            width, height);
    return NULL;
}

void lq_rough_glass_free(LqRoughGlass *glass) {
    g_free(glass->pixels);
    g_free(glass);
}

/* There is nothing outside the image. */
static void add_texel(LqGlassLight *sum, const Level *level, int x, int y, float weight) {
    if ((guint)x >= level->width || (guint)y >= level->height)
        return;
    const LqGlassLight *texel =
        (const void *)(level->texels + ((gsize)y * level->width + (gsize)x) * level->stride);
    sum->lit += texel->lit * weight;
    sum->flat += texel->flat * weight;
}

static void halve_row(gpointer data, guint y) {
    const Pyramid *pyramid = data;
    const Level *level = &pyramid->levels[pyramid->count - 1];
    for (guint x = 0; x < level->width; x++) {
        LqGlassLight sum = {0};
        for (guint i = 0; i < 4; i++)
            add_texel(&sum, level - 1, (int)(2 * x + i % 2), (int)(2 * y + i / 2), 0.25F);
        pyramid->unfilled[(gsize)y * level->width + x] = sum;
    }
}

/* A quadratic B-spline, which shows no grid however much a level is enlarged. */
static void add_filtered(LqGlassLight *sum, const Pyramid *pyramid, guint level, guint x, guint y,
                         float weight) {
    LqF4 at = (LqF4){(float)x + 0.5F, (float)y + 0.5F} / (float)(1U << level);
    int column = (int)at[0], row = (int)at[1];
    LqF4 part = at - (LqF4){(float)column, (float)row};
    LqF4 before = (1 - part) * (1 - part) / 2, after = part * part / 2;
    const LqF4 weights[] = {before, 1 - before - after, after};
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++)
            add_texel(sum, &pyramid->levels[level], column + i - 1, row + j - 1,
                      weight * weights[i][0] * weights[j][1]);
}

/* Blends the two levels whose texels are nearest to `width`, which is at least 1. */
static LqGlassLight blur(const Pyramid *pyramid, guint x, guint y, float width) {
    guint level = MIN(g_bit_storage((gulong)width) - 1, pyramid->count - 1);
    float coarser = level + 1 < pyramid->count ? width / (float)(1U << level) - 1 : 0;
    LqGlassLight sum = {0};
    add_filtered(&sum, pyramid, level, x, y, 1 - coarser);
    if (coarser > 0)
        add_filtered(&sum, pyramid, level + 1, x, y, coarser);
    return (LqGlassLight){sum.lit / sum.flat[3], sum.flat / sum.flat[3]};
}

static void resolve_row(gpointer data, guint y) {
    const Pyramid *pyramid = data;
    for (guint x = 0; x < pyramid->glass->width; x++) {
        gsize index = (gsize)y * pyramid->glass->width + x;
        const LqGlassPixel *pixel = &pyramid->glass->pixels[index];
        float share = pixel->behind.flat[3];
        if (share == 0)
            continue;
        LqGlassLight behind = blur(pyramid, x, y, fmaxf(pixel->passed[3] / share, 1));
        LqF4 lit = pixel->front.lit + pixel->passed * behind.lit;
        LqF4 flat = pixel->front.flat + pixel->passed * behind.flat;
        float clear = fminf(lq_f4_sum(pixel->passed) / 3, 1 - pixel->front.lit[3]);
        float alpha = pixel->front.lit[3] + clear * behind.lit[3];
        pyramid->func(pyramid->data, index,
                      &(LqFilmPixel){{lit[0], lit[1], lit[2]}, alpha, {flat[0], flat[1], flat[2]}});
    }
}

void lq_rough_glass_resolve(const LqRoughGlass *glass, LqGlassPixelFunc func, gconstpointer data) {
    Level level = {glass->width, glass->height, (const char *)&glass->pixels->behind,
                   sizeof(LqGlassPixel)};
    Pyramid pyramid = {glass, {level}, 1, NULL, func, data};
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    while (level.width > 1 || level.height > 1) {
        guint width = (level.width + 1) / 2, height = (level.height + 1) / 2;
        pyramid.unfilled = g_new(LqGlassLight, (gsize)width * height);
        g_ptr_array_add(owned, pyramid.unfilled);
        level = (Level){width, height, (const char *)pyramid.unfilled, sizeof(LqGlassLight)};
        pyramid.levels[pyramid.count++] = level;
        lq_parallel_for(height, 0, halve_row, &pyramid, NULL, NULL);
    }
    lq_parallel_for(glass->height, 0, resolve_row, &pyramid, NULL, NULL);
}
