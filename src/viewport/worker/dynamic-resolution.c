#include "dynamic-resolution.h"

/* What an image may take while things move. */
#define BUDGET_SECONDS 0.03
/* Where full quality takes longer, a full-size draft is drawn first. */
#define SLOW_SECONDS 1.0

static const double steps[] = {1, 1.5, 2, 3, 4};

void lq_dynamic_resolution_learn(LqDynamicResolution *self, double downscale, double seconds,
                                 gboolean was_moving) {
    if (downscale == LQ_FULL_QUALITY)
        self->full_seconds = seconds;
    else if (was_moving && seconds > BUDGET_SECONDS)
        self->step = MIN(self->step + 1, G_N_ELEMENTS(steps) - 1);
    else if (was_moving && seconds < BUDGET_SECONDS / 2.5 && self->step > 0)
        self->step--;
}

double lq_dynamic_resolution_get_moving(const LqDynamicResolution *self) {
    gboolean is_quick = self->full_seconds > 0 && self->full_seconds < BUDGET_SECONDS;
    return is_quick ? LQ_FULL_QUALITY : steps[self->step];
}

double lq_dynamic_resolution_get_finer(const LqDynamicResolution *self, double downscale) {
    return downscale > 1 && self->full_seconds > SLOW_SECONDS ? 1 : LQ_FULL_QUALITY;
}
