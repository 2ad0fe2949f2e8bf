#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
#include "display.glsl"
#include "sky.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = vec4(to_display(look_at_sky()), 1.0);
}
