// The vertex streams that colour a surface, passed through.

layout(location = LQ_STREAM_UV0) in vec2 vertex_uv0;
layout(location = LQ_STREAM_UV1) in vec2 vertex_uv1;
layout(location = LQ_STREAM_COLOR) in vec4 vertex_color;
layout(location = LQ_STREAM_UV0) out vec2 uv0;
layout(location = LQ_STREAM_UV1) out vec2 uv1;
layout(location = LQ_STREAM_COLOR) out vec4 color;

void pass_color_attributes() {
    if (READS(UV0))
        uv0 = vertex_uv0;
    if (READS(UV1))
        uv1 = vertex_uv1;
    if (READS(COLOR))
        color = vertex_color;
}
