#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/surface.glsl"
#include "include/tint-casters.glsl"

// The light that a translucent surface lets through. Blending multiplies it, and counts the surfaces
// in alpha.
layout(location = 0) out vec4 tint;

void main() {
    vec4 color_texel = get_color_texel();
    vec3 passed = vec3(0.0);
    if (HAS(TRANSMISSION))
        reflect_sky(read_surface(color_texel, true), passed);
    tint = vec4(get_transmittance(color_texel, passed), 1.0);
    if (!casts_tint(color_texel))
        discard;
}
