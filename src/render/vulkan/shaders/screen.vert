#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"

// One triangle over the whole image, at the far plane.
void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, HAS(PARALLEL) ? 1.0 : 0.0, 1.0);
}
