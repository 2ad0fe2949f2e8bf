#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/color-attributes.glsl"

layout(location = LQ_STREAM_POSITION) in vec3 vertex_position;
layout(location = LQ_STREAM_NORMAL) in vec3 vertex_normal;
layout(location = LQ_STREAM_TANGENT) in vec4 vertex_tangent;
layout(location = LQ_STREAM_POSITION) out vec3 position;
layout(location = LQ_STREAM_NORMAL) out vec3 normal;
layout(location = LQ_STREAM_TANGENT) out vec4 tangent;

invariant gl_Position;

void main() {
    vec4 local = vec4(vertex_position, 1.0);
    vec3 placed = local * mat3x4(item.rows[0], item.rows[1], item.rows[2]);
    gl_Position = vec4(placed, 1.0) * mat4(frame.clip[0], frame.clip[1], frame.clip[2], frame.clip[3]);
    if (HAS(POINTS))
        gl_PointSize = frame.raster.z;

    vec3 x = item.rows[0].xyz, y = item.rows[1].xyz, z = item.rows[2].xyz;
    float handedness = item.factors.w;
    if (READS(NORMAL)) {
        position = placed;
        // The cofactors keep a normal square to its surface under any scale or shear.
        normal = normalize_or_zero(vertex_normal * mat3(cross(y, z), cross(z, x), cross(x, y))) * handedness;
    }
    if (READS(TANGENT))
        tangent = vec4(normalize_or_zero(vertex_tangent.xyz * mat3(x, y, z)), vertex_tangent.w * handedness);
    pass_color_attributes();
}
