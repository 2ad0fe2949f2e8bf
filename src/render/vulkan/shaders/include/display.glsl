// From exposed radiance to the linear light of a display, 0 to 1.
#include "shading/tone-map.h"

vec3 to_display(vec3 radiance, vec3 unlit) {
    return lq_display(max(radiance, 0.0), unlit, 1.0, int(HAS(TONE_MAP)));
}
