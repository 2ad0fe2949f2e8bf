#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/material.glsl"

// A surface that lets light through leaves holes, which the shadow filter averages.
void main() {
    vec4 color_texel = get_color_texel();
    float blocked = get_coverage(color_texel) * (1.0 - get_transmission());
    if (is_masked_out(color_texel) || blocked < dither(gl_FragCoord.xy))
        discard;
}
