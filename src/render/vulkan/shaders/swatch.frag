#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
#include "shading.glsl"
#include "swatch.glsl"

layout(location = 0) out uvec4 result;

void main() {
    vec4 paint = get_paint();
    Surface s = read_surface(paint);
    result = pack_swatch(s, get_face(s), 1.0 / gl_FragCoord.w);
    if (is_masked_out(paint))
        discard;
}
