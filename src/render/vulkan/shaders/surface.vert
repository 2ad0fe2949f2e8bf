#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"

layout(location = LQ_STREAM_POSITION) in vec3 vertex_position;
layout(location = LQ_STREAM_NORMAL) in vec3 vertex_normal;
layout(location = LQ_STREAM_TANGENT) in vec4 vertex_tangent;
layout(location = LQ_STREAM_UV0) in vec2 vertex_uv0;
layout(location = LQ_STREAM_UV0 + 1) in vec2 vertex_uv1;
layout(location = LQ_STREAM_UV0 + 2) in vec2 vertex_uv2;
layout(location = LQ_STREAM_UV0 + 3) in vec2 vertex_uv3;
layout(location = LQ_STREAM_COLOR) in vec4 vertex_color;
layout(location = LQ_STREAM_POSITION) out vec3 position;
layout(location = LQ_STREAM_NORMAL) out vec3 normal;
layout(location = LQ_STREAM_TANGENT) out vec4 tangent;
layout(location = LQ_STREAM_UV0) out vec2 uv0;
layout(location = LQ_STREAM_UV0 + 1) out vec2 uv1;
layout(location = LQ_STREAM_UV0 + 2) out vec2 uv2;
layout(location = LQ_STREAM_UV0 + 3) out vec2 uv3;
layout(location = LQ_STREAM_COLOR) out vec4 color;

// Shading tests for the very depth that an earlier pass left.
invariant gl_Position;

void main() {
    position = vec4(vertex_position, 1.0) * mat3x4(item.rows[0], item.rows[1], item.rows[2]);
    vec2 zw = position.z * item.projection[1].xz + item.projection[1].yw;
    gl_Position = vec4(position.xy * item.projection[0].xy + zw.y * item.projection[0].zw, zw);
    if (HAS(POINTS))
        gl_PointSize = frame.raster.z;

    vec3 x = item.rows[0].xyz, y = item.rows[1].xyz, z = item.rows[2].xyz;
    float handedness = item.factors.w;
    // The cofactors keep a normal square to its surface under any scale or shear.
    normal = lq_real3_normalize(vertex_normal * mat3(cross(y, z), cross(z, x), cross(x, y))) * handedness;
    tangent = vec4(lq_real3_normalize(vertex_tangent.xyz * mat3(x, y, z)), vertex_tangent.w * handedness);
    uv0 = vertex_uv0;
    uv1 = vertex_uv1;
    uv2 = vertex_uv2;
    uv3 = vertex_uv3;
    color = vertex_color;
}
