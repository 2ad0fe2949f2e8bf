#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/material.glsl"

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_PEELED_DEPTHS) uniform sampler2D peeled_depths;
layout(set = LQ_SET_FRAME, binding = LQ_FRAME_GLASS_DEPTHS) uniform sampler2D glass_depths;

bool is_nearer(float a, float b) {
    return HAS(PARALLEL) ? a < b : a > b;
}

// Keeps what is nearer than the layers that are drawn already.
void main() {
    vec4 color_texel = get_color_texel();
    ivec2 place = ivec2(gl_FragCoord.xy);
    if (!is_nearer(gl_FragCoord.z, texelFetch(peeled_depths, place, 0).r) ||
        (HAS(BEHIND_GLASS) && !is_nearer(texelFetch(glass_depths, place, 0).r, gl_FragCoord.z)) ||
        is_masked_out(color_texel) || get_coverage(color_texel) == 0.0)
        discard;
}
