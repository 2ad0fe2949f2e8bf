#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/material.glsl"

// Keeps the parts of a masked or blended surface that let nothing through.
void main() {
    vec4 color_texel = get_color_texel();
    if (is_masked_out(color_texel) || !is_solid(color_texel))
        discard;
}
