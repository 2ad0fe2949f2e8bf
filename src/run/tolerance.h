/* The figures that compare takes of a frame, and the limits on them. Safe on any thread. */
#pragma once

#include "layer-metrics.h"
#include "metrics.h"

typedef enum {
    LQ_MEASURE_MAX_ERROR,
    LQ_MEASURE_RMSE,
    LQ_MEASURE_SSIM,
    LQ_MEASURE_LINEAR_RMSE,
    LQ_MEASURE_BIAS,
    LQ_MEASURE_MISMATCH,
    LQ_MEASURES,
} LqMeasure;

typedef struct {
    const char *name;       /* in JSON */
    const char *limit_name; /* the same, of its limit */
    const char *title;      /* marked with N_() */
    double perfect;         /* its value for identical frames: 0, or 1 for one that falls */
} LqMeasureInfo;

const LqMeasureInfo *lq_measure_get_info(LqMeasure measure);
/* Rises with the difference, from 0. */
double lq_measure_get_distance(LqMeasure measure, double value);
/* Whether two runs with these settings both have the files that it needs. */
gboolean lq_measure_applies(LqMeasure measure, const LqRenderSettings *a,
                            const LqRenderSettings *b);
/* With the digits that matter, in the user's locale. */
LqShortText lq_measure_format(LqMeasure measure, double value);

/* Each limit holds for every frame. */
typedef struct {
    double limits[LQ_MEASURES]; /* NAN for none */
    gboolean is_exact;          /* no sample of any file may differ */
} LqTolerance;

LqTolerance lq_tolerance_allow_all(void);
/* docs/regression-testing.md has the measurements behind these. */
LqTolerance lq_tolerance_choose_default(const LqRenderSettings *a, const LqRenderSettings *b);
gboolean lq_tolerance_allows(const LqTolerance *tolerance, LqMeasure measure, double value);
