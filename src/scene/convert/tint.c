#include "tint.h"

#include <math.h>

/* Filters leave a colour that ends at 1 a little above it. */
#define LEAST_CODE 2

void lq_tint_survey(float *brightest, const float color[3]) {
    for (int part = 0; part < 3; part++)
        if (isfinite(color[part]) && color[part] > *brightest)
            *brightest = color[part];
}

void lq_tint_normalize(float color[3], float brightest, gboolean is_coded) {
    float white = brightest > 256 ? 65535 : is_coded || brightest >= LEAST_CODE ? 255 : 1;
    for (int part = 0; part < 3; part++)
        color[part] = fminf(fmaxf(color[part] / white, 0), 1);
}

void lq_tint_make_uv(const float color[3], float uv[2]) {
    uv[0] = roundf(color[0] * 255) * 256 + roundf(color[1] * 255);
    uv[1] = roundf(color[2] * 255);
}
