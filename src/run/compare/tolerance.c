#include "tolerance.h"

static const LqMetricInfo infos[LQ_METRIC_COUNT] = {
    [LQ_METRIC_MAX_ERROR] = {"max_error", "max_error", N_("Largest error"), 0},
    [LQ_METRIC_RMSE] = {"rmse", "max_rmse", N_("RMSE"), 0},
    [LQ_METRIC_SSIM] = {"ssim", "min_ssim", N_("SSIM"), 1},
    [LQ_METRIC_LINEAR_RMSE] = {"linear_rmse", "max_linear_rmse", N_("Linear RMSE"), 0},
    [LQ_METRIC_BIAS] = {"bias", "max_bias", N_("Bias"), 0},
    [LQ_METRIC_MISMATCH] = {"mismatch", "max_mismatch", N_("Pass mismatch"), 0},
};

const LqMetricInfo *lq_metric_get_info(LqMetric metric) {
    return &infos[metric];
}

double lq_metric_get_distance(LqMetric metric, double value) {
    return fabs(value - infos[metric].identical_value);
}

static gboolean share_layer(const LqRenderSettings *a, const LqRenderSettings *b,
                            LqLayerKind kind) {
    return lq_render_settings_have_layer(a, kind) && lq_render_settings_have_layer(b, kind);
}

gboolean lq_metric_applies(LqMetric metric, const LqRenderSettings *a, const LqRenderSettings *b) {
    if (metric == LQ_METRIC_LINEAR_RMSE || metric == LQ_METRIC_BIAS)
        return share_layer(a, b, LQ_LAYER_LINEAR);
    LQ_EACH (pass, a->passes)
        if (share_layer(a, b, (LqLayerKind)*pass))
            return TRUE;
    return metric != LQ_METRIC_MISMATCH;
}

LqShortText lq_metric_format(LqMetric metric, double value) {
    LqShortText text;
    g_snprintf(text.text, sizeof text.text, "%.*g", metric == LQ_METRIC_SSIM ? 6 : 4, value);
    return text;
}

/* Runs with different seeds or sample counts differ at every pixel, so only statistical limits
 * apply. */
LqTolerance lq_tolerance_choose_default(const LqRenderSettings *a, const LqRenderSettings *b) {
    LqTolerance tolerance = {0};
    for (LqMetric metric = 0; metric < LQ_METRIC_COUNT; metric++)
        tolerance.limits[metric] = NAN;
    gboolean has_other_noise =
        share_layer(a, b, LQ_LAYER_LINEAR) && (a->seed != b->seed || a->samples != b->samples);
    tolerance.limits[LQ_METRIC_BIAS] = 0.02;
    tolerance.limits[LQ_METRIC_MISMATCH] = 0.001;
    if (!has_other_noise) {
        tolerance.limits[LQ_METRIC_RMSE] = 1;
        tolerance.limits[LQ_METRIC_SSIM] = 0.997;
    }
    return tolerance;
}

gboolean lq_tolerance_allows(const LqTolerance *tolerance, LqMetric metric, double value) {
    double limit = tolerance->limits[metric];
    return isnan(limit) || (infos[metric].identical_value > 0 ? value >= limit : value <= limit);
}
