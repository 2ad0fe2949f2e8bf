#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/display.glsl"
#include "include/sky.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = vec4(to_display(sample_sky(), vec3(0.0)), 1.0);
}
