#include "dynamic-resolution.h"

/* What a picture may take while things move. */
#define BUDGET_SECONDS 0.03
/* A sharp picture that takes longer has a plain one before it. */
#define SLOW_SECONDS 1.0

static const double steps[] = {1, 1.5, 2, 3, 4};

void lq_dynamic_resolution_learn(LqDynamicResolution *pacing, double coarseness, double seconds,
                                 gboolean was_moving) {
    if (coarseness == LQ_SHARP)
        pacing->sharp_seconds = seconds;
    else if (was_moving && seconds > BUDGET_SECONDS)
        pacing->step = MIN(pacing->step + 1, G_N_ELEMENTS(steps) - 1);
    else if (was_moving && seconds < BUDGET_SECONDS / 2.5 && pacing->step > 0)
        pacing->step--;
}

double lq_dynamic_resolution_get_moving(const LqDynamicResolution *pacing) {
    gboolean is_quick = pacing->sharp_seconds > 0 && pacing->sharp_seconds < BUDGET_SECONDS;
    return is_quick ? LQ_SHARP : steps[pacing->step];
}

double lq_dynamic_resolution_get_finer(const LqDynamicResolution *pacing, double coarseness) {
    return coarseness > 1 && pacing->sharp_seconds > SLOW_SECONDS ? 1 : LQ_SHARP;
}

/* Each picture starts afresh, so steps this long add only a third to the last one's time. */
guint lq_dynamic_resolution_get_more_samples(guint samples) {
    return samples >= LQ_REFINED_SAMPLES ? 0 : 4 * MAX(samples, 1);
}
