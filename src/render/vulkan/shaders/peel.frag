#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/material.glsl"

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_PEELED_DEPTHS) uniform sampler2D peeled_depths;

// Keeps what is nearer than the layers that are drawn already.
void main() {
    vec4 color_texel = get_color_texel();
    float peeled = texelFetch(peeled_depths, ivec2(gl_FragCoord.xy), 0).r;
    bool is_nearer = HAS(PARALLEL) ? gl_FragCoord.z < peeled : gl_FragCoord.z > peeled;
    if (!is_nearer || is_masked_out(color_texel) || get_coverage(color_texel) == 0.0)
        discard;
}
