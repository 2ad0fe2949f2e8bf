/* Two unbiased renders of one scene differ at each pixel by zero-mean noise. So the standard error
 * of the differences in a tile bounds their mean, and only the excess counts as bias. Neither
 * render needs to store its variance. */
#include "layer-metrics.h"

#define TILE 16
#define STANDARD_ERRORS 5
/* This fraction of the frame's mean is added to each tile's, or a black tile would tolerate
 * nothing. */
#define DARK_LEVEL 0.1

#define DEPTH_TOLERANCE 1e-4 /* of the depth */
#define NORMAL_TOLERANCE 1e-3
#define FLOW_TOLERANCE 0.01 /* pixels */

/* Over some pixels of one channel. */
typedef struct {
    double count, level, difference, squares;
} Sums;

typedef struct {
    gsize left, top, right, bottom;
} Area;

static Sums sum_area(const LqLayer *a, const LqLayer *b, Area area, guint channel) {
    Sums sums = {.count = (double)((area.right - area.left) * (area.bottom - area.top))};
    for (gsize y = area.top; y < area.bottom; y++) {
        for (gsize x = area.left; x < area.right; x++) {
            gsize index = (y * a->width + x) * 4 + channel;
            double p = a->values[index], q = b->values[index];
            sums.level += (fabs(p) + fabs(q)) / 2;
            sums.difference += p - q;
            sums.squares += (p - q) * (p - q);
        }
    }
    return sums;
}

static double find_bias(Sums sums, double floor) {
    double mean = sums.difference / sums.count;
    double variance = fmax(sums.squares - sums.count * mean * mean, 0) / fmax(sums.count - 1, 1);
    double excess = fabs(mean) - STANDARD_ERRORS * sqrt(variance / sums.count);
    return excess > 0 ? excess / (sums.level / sums.count + floor) : 0;
}

/* The remainder is spread over all tiles, so that none has too few pixels for statistics. */
static double find_worst_tile(const LqLayer *a, const LqLayer *b, guint channel, double floor) {
    gsize width = a->width, height = a->height;
    gsize across = MAX(width / TILE, 1), down = MAX(height / TILE, 1);
    double worst = 0;
    for (gsize j = 0; j < down; j++) {
        for (gsize i = 0; i < across; i++) {
            Area tile = {i * width / across, j * height / down, (i + 1) * width / across,
                         (j + 1) * height / down};
            worst = fmax(worst, find_bias(sum_area(a, b, tile, channel), floor));
        }
    }
    return worst;
}

LqRadianceMetrics lq_radiance_measure(const LqLayer *a, const LqLayer *b) {
    Sums colour = {0};
    double bias = 0;
    for (guint channel = 0; channel < 4; channel++) {
        Sums all = sum_area(a, b, (Area){0, 0, a->width, a->height}, channel);
        if (!isfinite(all.level))
            return (LqRadianceMetrics){INFINITY, INFINITY};
        double floor = DARK_LEVEL * all.level / all.count;
        bias = fmax(bias, fmax(find_bias(all, 0), find_worst_tile(a, b, channel, floor)));
        if (channel < 3)
            colour = (Sums){colour.count + all.count, colour.level + all.level, 0,
                            colour.squares + all.squares};
    }
    double rmse = sqrt(colour.squares / colour.count);
    return (LqRadianceMetrics){rmse > 0 ? rmse / (colour.level / colour.count) : 0, bias};
}

static gboolean agree(const LqLayer *a, const LqLayer *b, gsize index) {
    if (a->ids[index] == b->ids[index])
        return TRUE;
    double p = a->values[index], q = b->values[index];
    switch (a->kind) {
    case LQ_LAYER_DEPTH:
        return fabs(p - q) <= DEPTH_TOLERANCE * fmin(fabs(p), fabs(q));
    case LQ_LAYER_NORMAL:
        return fabs(p - q) <= NORMAL_TOLERANCE;
    case LQ_LAYER_FLOW:
        return fabs(p - q) <= FLOW_TOLERANCE;
    default:
        return FALSE;
    }
}

double lq_pass_measure_mismatch(const LqLayer *a, const LqLayer *b) {
    gsize pixels = (gsize)a->width * a->height, differing = 0;
    gsize channels = lq_layer_get_info(a->kind)->channel_count;
    for (gsize i = 0; i < pixels; i++) {
        gboolean is_same = TRUE;
        for (gsize c = 0; c < channels; c++)
            is_same = is_same && agree(a, b, i * channels + c);
        differing += !is_same;
    }
    return (double)differing / (double)pixels;
}
