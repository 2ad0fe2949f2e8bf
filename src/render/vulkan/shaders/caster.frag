#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
#include "material.glsl"

// A surface that lets light through leaves holes, which the shadow filter averages.
void main() {
    vec4 paint = get_paint();
    float blocked = get_coverage(paint) * (1.0 - get_transmission());
    if (is_masked_out(paint) || blocked < dither(gl_FragCoord.xy))
        discard;
}
