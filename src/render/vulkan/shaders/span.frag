#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/material.glsl"
#include "include/shadow-atlases.glsl"
#include "include/tint-casters.glsl"

// Blending keeps the largest: the depth of the nearest translucent surface, and that of the farthest
// negated.
layout(location = 0) out vec2 span;

void main() {
    span = vec2(gl_FragCoord.z, -gl_FragCoord.z);
    if (!casts_tint(get_color_texel()))
        discard;
}
