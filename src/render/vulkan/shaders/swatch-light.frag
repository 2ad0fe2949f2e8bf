#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/display.glsl"
#include "include/lighting.glsl"
#include "include/swatch.glsl"

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SWATCHES) uniform usampler2D swatches;
layout(location = 0) out vec4 result;

void main() {
    uvec4 swatch = texelFetch(swatches, ivec2(gl_FragCoord.xy), 0);
    if (swatch.x == 0U)
        discard;
    Surface s = unpack_surface(swatch, get_ray(gl_FragCoord.xy));
    vec3 passed;
    result = vec4(to_display(reflect_sky(s, passed) + light_directly(s, unpack_face(swatch))), 1.0);
}
