// Where a direction falls in the frame's panorama.
#include "shading/panorama.h"

vec2 get_panorama_uv(vec3 direction) {
    LqPanoramaUv uv = lq_panorama_locate(direction, frame.panorama[0].xyz, frame.panorama[1].xyz);
    return vec2(uv.u, uv.v);
}
