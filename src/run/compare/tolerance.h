/* The metrics that `luseq compare` computes for a frame, and the limits on them. Safe on any
 * thread. */
#pragma once

#include "image-metrics.h"
#include "layer-metrics.h"

typedef enum {
    LQ_METRIC_MAX_ERROR,
    LQ_METRIC_RMSE,
    LQ_METRIC_SSIM,
    LQ_METRIC_LINEAR_RMSE,
    LQ_METRIC_BIAS,
    LQ_METRIC_MISMATCH,
    LQ_METRIC_COUNT,
} LqMetric;

typedef struct {
    const char *name;       /* in JSON */
    const char *limit_name; /* the same, of its limit */
    const char *title;      /* marked with N_() */
    double identical_value; /* 0; or 1 for a similarity, such as SSIM */
} LqMetricInfo;

const LqMetricInfo *lq_metric_get_info(LqMetric metric);
/* The distance from `identical_value`. */
double lq_metric_get_distance(LqMetric metric, double value);
/* Whether two runs with these settings both have the files that it needs. */
gboolean lq_metric_applies(LqMetric metric, const LqRenderSettings *a, const LqRenderSettings *b);
/* Rounded for display, in the user's locale. */
LqShortText lq_metric_format(LqMetric metric, double value);

/* Each limit holds for every frame. */
typedef struct {
    double limits[LQ_METRIC_COUNT]; /* NAN for none */
    gboolean is_exact;              /* no sample of any file may differ */
} LqTolerance;

/* docs/regression-testing.md has the measurements behind these. */
LqTolerance lq_tolerance_choose_default(const LqRenderSettings *a, const LqRenderSettings *b);
gboolean lq_tolerance_allows(const LqTolerance *tolerance, LqMetric metric, double value);
