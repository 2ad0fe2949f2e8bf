#include "tolerance.h"

static const LqMeasureInfo infos[LQ_MEASURES] = {
    [LQ_MEASURE_MAX_ERROR] = {"max_error", "max_error", N_("Largest error"), 0},
    [LQ_MEASURE_RMSE] = {"rmse", "max_rmse", N_("RMSE"), 0},
    [LQ_MEASURE_SSIM] = {"ssim", "min_ssim", N_("SSIM"), 1},
    [LQ_MEASURE_LINEAR_RMSE] = {"linear_rmse", "max_linear_rmse", N_("Linear RMSE"), 0},
    [LQ_MEASURE_BIAS] = {"bias", "max_bias", N_("Bias"), 0},
    [LQ_MEASURE_MISMATCH] = {"mismatch", "max_mismatch", N_("Pass mismatch"), 0},
};

const LqMeasureInfo *lq_measure_get_info(LqMeasure measure) {
    return &infos[measure];
}

double lq_measure_get_distance(LqMeasure measure, double value) {
    return fabs(value - infos[measure].perfect);
}

static gboolean share_layer(const LqRenderSettings *a, const LqRenderSettings *b,
                            LqLayerKind kind) {
    return lq_render_settings_have_layer(a, kind) && lq_render_settings_have_layer(b, kind);
}

gboolean lq_measure_applies(LqMeasure measure, const LqRenderSettings *a,
                            const LqRenderSettings *b) {
    if (measure == LQ_MEASURE_LINEAR_RMSE || measure == LQ_MEASURE_BIAS)
        return share_layer(a, b, LQ_LAYER_LINEAR);
    LQ_EACH (pass, a->passes)
        if (share_layer(a, b, (LqLayerKind)*pass))
            return TRUE;
    return measure != LQ_MEASURE_MISMATCH;
}

LqShortText lq_measure_format(LqMeasure measure, double value) {
    LqShortText text;
    g_snprintf(text.text, sizeof text.text, "%.*g", measure == LQ_MEASURE_SSIM ? 6 : 4, value);
    return text;
}

LqTolerance lq_tolerance_allow_all(void) {
    LqTolerance tolerance = {0};
    for (LqMeasure measure = 0; measure < LQ_MEASURES; measure++)
        tolerance.limits[measure] = NAN;
    return tolerance;
}

/* Runs that drew other random numbers differ at every pixel, and only statistics can judge them. */
LqTolerance lq_tolerance_choose_default(const LqRenderSettings *a, const LqRenderSettings *b) {
    LqTolerance tolerance = lq_tolerance_allow_all();
    gboolean has_other_noise =
        share_layer(a, b, LQ_LAYER_LINEAR) && (a->seed != b->seed || a->samples != b->samples);
    tolerance.limits[LQ_MEASURE_BIAS] = 0.02;
    tolerance.limits[LQ_MEASURE_MISMATCH] = 0.001;
    if (!has_other_noise) {
        tolerance.limits[LQ_MEASURE_RMSE] = 1;
        tolerance.limits[LQ_MEASURE_SSIM] = 0.997;
    }
    return tolerance;
}

gboolean lq_tolerance_allows(const LqTolerance *tolerance, LqMeasure measure, double value) {
    double limit = tolerance->limits[measure];
    return isnan(limit) || (infos[measure].perfect > 0 ? value >= limit : value <= limit);
}
