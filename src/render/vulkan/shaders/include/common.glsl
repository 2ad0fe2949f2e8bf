// What every shader declares. A branch on a specialisation constant costs nothing; on a software
// device any other branch costs as much as taking both ways.
#include "../interface.h"
#include "shading/real.h"

layout(constant_id = LQ_CONSTANT_FEATURES) const uint FEATURES = 0;
layout(constant_id = LQ_CONSTANT_TEXTURES) const uint TEXTURES = 0;
layout(constant_id = LQ_CONSTANT_SECOND_UVS) const uint SECOND_UVS = 0;
layout(constant_id = LQ_CONSTANT_TRANSFORMS) const uint TRANSFORMS = 0;
layout(constant_id = LQ_CONSTANT_SUNS) const uint SUNS = 0;

#define HAS(feature) ((FEATURES & LQ_FEATURE_##feature) != 0U)
#define READS(stream) ((FEATURES & 1U << LQ_STREAM_##stream) != 0U)

layout(set = LQ_SET_FRAME, binding = 0) uniform Frame { LqFrameBlock frame; };
layout(push_constant) uniform Item { LqItemBlock item; };

vec3 normalize_or_zero(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

vec3 get_image_plane_point(vec2 place) {
    return mat3(frame.image_plane[0].xyz, frame.image_plane[1].xyz, frame.image_plane[2].xyz) * vec3(place, 1.0);
}

// The ray through a sample, for each metre of depth.
vec3 get_ray(vec2 place) {
    return HAS(PARALLEL) ? -frame.back.xyz : get_image_plane_point(place);
}

// Four evenly spaced thresholds between 0 and 1, in each square of four pixels.
float dither(vec2 pixel) {
    uvec2 odd = uvec2(pixel) & 1U;
    return (float((odd.x ^ odd.y) * 2U + odd.y) + 0.5) / 4.0;
}
