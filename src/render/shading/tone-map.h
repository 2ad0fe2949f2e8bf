/* From exposed radiance to a display's linear light, 0 to 1. */
#ifndef LQ_SHADING_TONE_MAP_H
#define LQ_SHADING_TONE_MAP_H

#include "real.h"

/* Khronos PBR Neutral. Colours keep their hue and, up to the knee, their value, less the 4 % that a
 * dielectric reflects. Brighter colours are compressed, and fade to white. */
LQ_FORMULA LqReal3 lq_tone_map_neutral(LqReal3 light) {
    const float reflection = 0.04F, knee = 0.8F - reflection, desaturation = 0.15F;
    LqReal red_green = lq_real_min(lq_real3_get(light, 0), lq_real3_get(light, 1));
    LqReal blue = lq_real_min(lq_real3_get(light, 2), 2.0F * reflection);
    LqReal least = lq_real_min(red_green, blue);
    light = lq_real3_sub(light, lq_real3_splat(least - least * least * (0.25F / reflection)));
    LqReal peak = lq_real_max(lq_real3_max_component(light), knee);
    if (!lq_real_any(peak > knee))
        return light;
    LqReal over = peak - knee, mapped = knee + (1.0F - knee) * over / (over + (1.0F - knee));
    LqReal kept = 1.0F / (desaturation * (peak - mapped) + 1.0F);
    return lq_real3_mix(lq_real3_splat(mapped), lq_real3_scale(light, mapped / peak), kept);
}

/* `lit` is exposed by `gain` and tone-mapped. `unlit` is added as it is. */
LQ_FORMULA LqReal3 lq_display(LqReal3 lit, LqReal3 unlit, LqReal gain, int is_neutral) {
    LqReal3 light = lq_real3_min(lq_real3_scale(lit, gain), lq_real3_splat(LQ_REAL(1e9F)));
    if (is_neutral != 0)
        light = lq_tone_map_neutral(light);
    return lq_real3_min(lq_real3_add(light, unlit), LQ_REAL3_WHITE);
}

#endif
