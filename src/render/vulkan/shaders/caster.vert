#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/color-attributes.glsl"

layout(location = LQ_STREAM_POSITION) in vec3 vertex_position;

void main() {
    mat4 rows = mat4(item.rows[0], item.rows[1], item.rows[2], item.rows[3]);
    gl_Position = vec4(vertex_position, 1.0) * rows;
    pass_color_attributes();
}
