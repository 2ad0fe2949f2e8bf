/* The parts of the HTML report of a comparison. */
#pragma once

#include "comparison.h"

/* Appends markup. Every argument is escaped, so no name can become markup. */
void lq_html_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Formats a number for SVG, with a decimal point in any locale. */
LqShortText lq_html_number(double number, int decimals);

/* Plots each metric over the frames, as SVG. */
void lq_report_append_plots(const LqComparison *comparison, GString *out);

/* Each returns an image of 8 bits, for the caller to release. Those of the whole frame are at most
 * about a thousand pixels across. */
LqImage *lq_report_downsample(const LqImage *image);
/* Dark where the images agree, and brightest at an error of `full`. Each pixel shows the largest
 * error among the source pixels that it covers. */
LqImage *lq_report_draw_heatmap(const LqImage *a, const LqImage *b, double full);
/* A small region around the pixel. */
LqImage *lq_report_crop(const LqImage *image, guint x, guint y);
/* The heat map's colours, as the stops of a CSS gradient. */
void lq_report_append_heat_stops(GString *out);
