/* The figures that compare takes of a frame, and the limits on them. Safe on any thread. */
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
    double perfect;         /* its value for identical frames: 0, or 1 for one that falls */
} LqMetricInfo;

const LqMetricInfo *lq_metric_get_info(LqMetric measure);
/* Rises with the difference, from 0. */
double lq_metric_get_distance(LqMetric measure, double value);
/* Whether two runs with these settings both have the files that it needs. */
gboolean lq_metric_applies(LqMetric measure, const LqRenderSettings *a, const LqRenderSettings *b);
/* With the digits that matter, in the user's locale. */
LqShortText lq_metric_format(LqMetric measure, double value);

/* Each limit holds for every frame. */
typedef struct {
    double limits[LQ_METRIC_COUNT]; /* NAN for none */
    gboolean is_exact;              /* no sample of any file may differ */
} LqTolerance;

LqTolerance lq_tolerance_allow_all(void);
/* docs/regression-testing.md has the measurements behind these. */
LqTolerance lq_tolerance_choose_default(const LqRenderSettings *a, const LqRenderSettings *b);
gboolean lq_tolerance_allows(const LqTolerance *tolerance, LqMetric measure, double value);
