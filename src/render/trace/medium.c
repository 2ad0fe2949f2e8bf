#include "medium.h"

/* glTF writes an infinite index as 0. */
#define HIGHEST_IOR 1e3F
/* In nanometres: each channel sees a triangle of the spectrum, this far to either side. */
#define CHANNEL_REACH 70.0F
#define CHANNEL_CENTERS ((LqF4){620, 545, 460})

void lq_medium_stack_enter(LqMediumStack *media, const LqMaterial *material) {
    media->count = MIN(media->count + 1, LQ_MAX_MEDIA);
    media->items[media->count - 1] = material;
}

void lq_medium_stack_leave(LqMediumStack *media, const LqMaterial *material) {
    guint left = media->count;
    while (left > 0 && media->items[left - 1] != material)
        left--;
    for (guint i = left; left > 0 && i < media->count; i++)
        media->items[i - 1] = media->items[i];
    media->count -= media->count > 0;
}

/* Cauchy's equation, from the Abbe number 20 / dispersion, as KHR_materials_dispersion has it. */
float lq_medium_get_ior(const LqMaterial *medium, float wavelength) {
    if (!medium)
        return 1;
    float ior = medium->ior == 0 ? HIGHEST_IOR : (float)medium->ior;
    if (wavelength > 0)
        ior += (ior - 1) * (float)medium->dispersion / 20 *
               (523655 / (wavelength * wavelength) - 1.5168F);
    return CLAMP(ior, 1, HIGHEST_IOR);
}

/* Draws from one channel's triangle, and weighs all three by the balance heuristic. */
LqWavelengthSample lq_wavelength_sample(float u) {
    int channel = MIN((int)(u * 3), 2);
    float side = 2 * (u * 3 - (float)channel) - 1;
    float offset = copysignf(1 - sqrtf(MAX(1 - fabsf(side), 1e-6F)), side);
    float wavelength = CHANNEL_CENTERS[channel] + CHANNEL_REACH * offset;
    LqF4 response = lq_f4_saturate(1 - lq_f4_abs(CHANNEL_CENTERS - wavelength) / CHANNEL_REACH);
    return (LqWavelengthSample){wavelength, response * (3 / lq_f4_sum(response))};
}
