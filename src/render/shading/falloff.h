/* How a point or spot light fades, as KHR_lights_punctual recommends. */
#ifndef LQ_SHADING_FALLOFF_H
#define LQ_SHADING_FALLOFF_H

#include "real.h"

/* Lux for each candela. `inverse_range` is 0 for no range, `cosine` is of the angle from the
 * light's axis, and the cone's scale and offset come from lq_light_get_cone. */
LQ_FORMULA LqReal lq_punctual_falloff(LqReal distance_squared, LqReal inverse_range, LqReal cosine,
                                      LqReal cone_scale, LqReal cone_offset) {
    LqReal of_range = distance_squared * inverse_range * inverse_range;
    LqReal cone = lq_real_saturate(cosine * cone_scale + cone_offset);
    return lq_real_saturate(1.0F - of_range * of_range) * cone * cone / distance_squared;
}

#endif
