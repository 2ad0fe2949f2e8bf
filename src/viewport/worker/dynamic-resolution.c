#include "dynamic-resolution.h"

#include <math.h>

/* Where full quality takes longer, a full-size draft is drawn first. */
#define SLOW_SECONDS 1.0
/* How far one draft moves the estimate, so that a single late image does not change the size. */
#define SMOOTHING 0.25

/* Few sizes, since a device may allocate anew for each. */
static const double steps[] = {1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5};

guint lq_downscale_side(guint side, double downscale) {
    return (guint)ceil(side / fmax(downscale, 1));
}

/* Of a full-size draft's time. It falls more slowly than the pixels, since the triangles stay. */
static double get_share(double downscale) {
    return pow(downscale, -1.5);
}

void lq_dynamic_resolution_learn(LqDynamicResolution *self, double downscale, double seconds) {
    double whole = seconds / get_share(fmax(downscale, 1));
    if (downscale == LQ_FULL_QUALITY)
        self->full_seconds = seconds;
    else if (self->draft_seconds == 0)
        self->draft_seconds = whole;
    else
        self->draft_seconds *= pow(whole / self->draft_seconds, SMOOTHING);
}

double lq_dynamic_resolution_predict(const LqDynamicResolution *self, double downscale) {
    return downscale == LQ_FULL_QUALITY ? self->full_seconds
                                        : self->draft_seconds * get_share(downscale);
}

double lq_dynamic_resolution_get_moving(const LqDynamicResolution *self, double budget) {
    if (self->full_seconds > 0 && self->full_seconds < budget)
        return LQ_FULL_QUALITY;
    guint step = 0;
    while (step + 1 < G_N_ELEMENTS(steps) &&
           lq_dynamic_resolution_predict(self, steps[step]) > budget)
        step++;
    return steps[step];
}

double lq_dynamic_resolution_get_finer(const LqDynamicResolution *self, double downscale) {
    return downscale > 1 && self->full_seconds > SLOW_SECONDS ? 1 : LQ_FULL_QUALITY;
}
