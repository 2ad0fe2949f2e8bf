/* SSIM follows Wang, Bovik, Sheikh and Simoncelli (2004): an 11x11 Gaussian window with a standard
 * deviation of 1.5, at every position where it fits, averaged over positions and channels. */
#include "image-metrics.h"

#include <math.h>

#define PEAK 255.0
#define WINDOW 11
#define DEVIATION 1.5
#define C1 (0.01 * PEAK * 0.01 * PEAK)
#define C2 (0.03 * PEAK * 0.03 * PEAK)

double lq_psnr_from_rmse(double rmse) {
    return rmse > 0 ? 20 * log10(PEAK / rmse) : INFINITY;
}

double lq_rmse_from_psnr(double psnr) {
    return PEAK / pow(10, psnr / 20);
}

double lq_image_get_pixel_error(const LqImage *a, const LqImage *b, guint x, guint y) {
    double largest = 0;
    for (guint c = 0; c < 4; c++) {
        double error = fabs(lq_image_get_level(a, x, y, c) - lq_image_get_level(b, x, y, c));
        largest = MAX(largest, error);
    }
    return largest;
}

static void measure_errors(const LqImage *a, const LqImage *b, guint channels,
                           LqImageMetrics *metrics) {
    double squares = 0;
    for (guint y = 0; y < a->height; y++) {
        for (guint x = 0; x < a->width; x++) {
            double largest = 0;
            for (guint c = 0; c < channels; c++) {
                double error = lq_image_get_level(a, x, y, c) - lq_image_get_level(b, x, y, c);
                squares += error * error;
                largest = MAX(largest, fabs(error));
            }
            metrics->changed_pixels += largest > 0;
            if (largest > metrics->max_error)
                *metrics = (LqImageMetrics){largest, x, y, metrics->changed_pixels};
        }
    }
    metrics->rmse = sqrt(squares / ((double)a->width * a->height * channels));
}

/* Weighted means of a, b, a² + b², and ab. */
typedef struct {
    double a, b, squares, product;
} Moments;

typedef struct {
    guint size; /* less than WINDOW only for an image too small for that */
    double weights[WINDOW];
} Window;

static Window make_window(guint max_size) {
    Window window = {.size = MIN(WINDOW, max_size - (max_size + 1) % 2)};
    double sum = 0;
    for (guint i = 0; i < window.size; i++) {
        double offset = i - (window.size - 1) / 2.0;
        sum += window.weights[i] = exp(-offset * offset / (2 * DEVIATION * DEVIATION));
    }
    for (guint i = 0; i < window.size; i++)
        window.weights[i] /= sum;
    return window;
}

static inline Moments add_weighted(Moments sum, const Moments *term, double weight) {
    return (Moments){sum.a + weight * term->a, sum.b + weight * term->b,
                     sum.squares + weight * term->squares, sum.product + weight * term->product};
}

/* Fills `row`, which has the image's width. Its last `size - 1` entries are unused. */
static void blur_row(const LqImage *a, const LqImage *b, guint y, guint channel,
                     const Window *window, Moments *row) {
    for (guint x = 0; x < a->width; x++) {
        double p = lq_image_get_level(a, x, y, channel), q = lq_image_get_level(b, x, y, channel);
        row[x] = (Moments){p, q, p * p + q * q, p * q};
    }
    for (guint x = 0; x + window->size <= a->width; x++) {
        Moments sum = {0};
        for (guint i = 0; i < window->size; i++)
            sum = add_weighted(sum, &row[x + i], window->weights[i]);
        row[x] = sum;
    }
}

static double sum_similarity(Moments *const *rows, guint count, const Window *window) {
    double total = 0;
    for (guint x = 0; x < count; x++) {
        Moments m = {0};
        for (guint i = 0; i < window->size; i++)
            m = add_weighted(m, &rows[i][x], window->weights[i]);
        double means = m.a * m.b, squared_means = m.a * m.a + m.b * m.b;
        total += (2 * means + C1) * (2 * (m.product - means) + C2) /
                 ((squared_means + C1) * (m.squares - squared_means + C2));
    }
    return total;
}

/* Only one window's height of rows is kept, so memory does not grow with the image's. */
static double measure_ssim(const LqImage *a, const LqImage *b, guint channel) {
    Window window = make_window(MIN(a->width, a->height));
    guint across = a->width - window.size + 1, down = a->height - window.size + 1;
    g_autofree Moments *store = g_new(Moments, (gsize)a->width * window.size);
    Moments *rows[WINDOW] = {0};
    double total = 0;
    for (guint y = 0; y < a->height; y++) {
        Moments *newest = store + (gsize)(y % window.size) * a->width;
        blur_row(a, b, y, channel, &window, newest);
        memmove(rows, rows + 1, (window.size - 1) * sizeof(Moments *));
        rows[window.size - 1] = newest;
        if (y + 1 >= window.size)
            total += sum_similarity(rows, across, &window);
    }
    return total / ((double)across * down);
}

LqImageMetrics lq_image_compare(const LqImage *a, const LqImage *b) {
    g_return_val_if_fail(a->width == b->width && a->height == b->height, (LqImageMetrics){0});
    guint channels = a->has_alpha || b->has_alpha ? 4 : 3;
    LqImageMetrics metrics = {0};
    measure_errors(a, b, channels, &metrics);
    if (metrics.changed_pixels == 0)
        return LQ_METRICS_IDENTICAL;
    for (guint channel = 0; channel < channels; channel++)
        metrics.ssim += measure_ssim(a, b, channel) / channels;
    return metrics;
}
