// From exposed radiance to the linear light of a display, 0 to 1.
#include "shading/tone-map.h"

vec3 to_display(vec3 radiance) {
    vec3 light = clamp(radiance, 0.0, 1e9);
    return HAS(TONE_MAP) ? lq_tone_map_neutral(light) : min(light, 1.0);
}
