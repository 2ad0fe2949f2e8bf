// What every shader declares. A branch on a specialisation constant costs nothing.
#include "../interface.h"
#include "shading/real.h"

layout(constant_id = LQ_CONSTANT_FEATURES) const uint FEATURES = 0;
layout(constant_id = LQ_CONSTANT_TEXTURES) const uint TEXTURES = 0;
layout(constant_id = LQ_CONSTANT_ODD_UVS) const uint ODD_UVS = 0;
layout(constant_id = LQ_CONSTANT_LATER_UVS) const uint LATER_UVS = 0;
layout(constant_id = LQ_CONSTANT_STREAMS) const uint STREAMS = 0;
layout(constant_id = LQ_CONSTANT_TRANSFORMS) const uint TRANSFORMS = 0;
layout(constant_id = LQ_CONSTANT_BORROWED) const uint BORROWED = 0;
layout(constant_id = LQ_CONSTANT_SUNS) const uint SUNS = 0;

#define HAS(feature) ((FEATURES & LQ_FEATURE_##feature) != 0U)
#define READS(stream) ((STREAMS & 1U << LQ_STREAM_##stream) != 0U)

layout(set = LQ_SET_FRAME, binding = 0) uniform Frame { LqFrameBlock frame; };
layout(push_constant) uniform Item { LqItemBlock item; };

// Towards the camera, along its axis.
const vec3 BACK = vec3(0.0, 0.0, 1.0);

vec3 get_image_plane_point(vec2 place) {
    return frame.image_plane.xyz + vec3(place.x, -place.y, 0.0) * frame.image_plane.w;
}

// The ray through a sample, for each metre of depth.
vec3 get_ray(vec2 place) {
    return HAS(PARALLEL) ? -BACK : get_image_plane_point(place);
}
