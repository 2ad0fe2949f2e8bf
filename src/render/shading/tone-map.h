/* From exposed radiance to a display's linear light, 0 to 1. For GLSL and C. */
#ifndef LQ_SHADING_TONE_MAP_H
#define LQ_SHADING_TONE_MAP_H

#include "real.h"

/* Khronos PBR Neutral. Colours keep their hue and, up to the knee, their value, less the 4 % that a
 * dielectric reflects. Brighter colours are compressed, and fade to white. */
LQ_FORMULA LqReal3 lq_tone_map_neutral(LqReal3 light) {
    const LqReal reflection = 0.04F, knee = 0.8F - reflection, desaturation = 0.15F;
    LqReal red_green = lq_real_min(light[0], light[1]),
           blue = lq_real_min(light[2], 2.0F * reflection);
    LqReal least = lq_real_min(red_green, blue);
    light -= least - least * least / (4.0F * reflection);
    LqReal peak = lq_real_max(lq_real3_max_component(light), knee);
    LqReal mapped = 1.0F - (1.0F - knee) * (1.0F - knee) / (peak + 1.0F - 2.0F * knee);
    LqReal kept = 1.0F / (desaturation * (peak - mapped) + 1.0F);
    return lq_real3_mix(lq_real3_splat(mapped), light * (mapped / peak), kept);
}

#endif
