#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
#include "display.glsl"
#include "panorama.glsl"

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SKY) uniform sampler2D sky;
layout(location = 0) out vec4 result;

void main() {
    vec3 ray = mat3(frame.rays[0].xyz, frame.rays[1].xyz, frame.rays[2].xyz) * vec3(gl_FragCoord.xy, 1.0);
    result = vec4(to_display(frame.ambient.w * textureLod(sky, get_panorama_uv(ray), 0.0).rgb), 1.0);
}
