/* Error metrics for two images of one size. Errors are in 8-bit levels at any bit depth, over the
 * stored red, green and blue, and alpha if either image has it. Pure functions. */
#pragma once

#include "image/image.h"

typedef struct {
    double max_error;
    guint worst_x, worst_y; /* the first pixel with that error */
    guint64 changed_pixels;
    double rmse;
    double ssim;
} LqImageMetrics;

#define LQ_METRICS_IDENTICAL ((LqImageMetrics){.ssim = 1})

LqImageMetrics lq_image_compare(const LqImage *a, const LqImage *b);

/* Decibels; infinite for an RMSE of 0. */
double lq_psnr_from_rmse(double rmse);
double lq_rmse_from_psnr(double psnr);

static inline double lq_image_get_level(const LqImage *image, gsize x, gsize y, guint channel) {
    gsize index = (y * image->width + x) * 4 + channel;
    return image->bits == 8 ? ((const guint8 *)image->pixels)[index]
                            : ((const guint16 *)image->pixels)[index] / 257.0;
}

/* The largest error among the pixel's four channels. */
double lq_image_get_pixel_error(const LqImage *a, const LqImage *b, guint x, guint y);
