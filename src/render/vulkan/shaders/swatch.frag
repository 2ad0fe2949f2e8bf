#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/surface.glsl"
#include "include/swatch.glsl"

layout(location = 0) out uvec4 result;

void main() {
    vec4 color_texel = get_color_texel();
    Surface s = read_surface(color_texel);
    result = pack_swatch(s, get_face(s), 1.0 / gl_FragCoord.w);
    if (is_masked_out(color_texel))
        discard;
}
