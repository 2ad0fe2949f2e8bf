#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/surface.glsl"

// A translucent surface, as a light sees it. Blending multiplies `tint`, whose alpha counts the
// surfaces, and keeps the largest `span`: the nearest depth, and the farthest one negated.
layout(location = 0) out vec4 tint;
layout(location = 1) out vec2 span;

layout(constant_id = LQ_CONSTANT_ATLAS) const uint ATLAS = 0;

// The farthest solid caster within the reach of the shadow filter. A surface just behind the edge
// of one must still tint the light that the filter spreads there.
float find_solid_depth() {
    ivec4 cell = ivec4(item.emissive);
    float depth = 1.0;
    for (int i = 0; i < 9; i++) {
        ivec2 place = ivec2(gl_FragCoord.xy * LQ_TINT_TEXEL) + 2 * ivec2(i % 3 - 1, i / 3 - 1);
        depth = min(depth, fetch_shadow_depth(ATLAS, ivec3(clamp(place, cell.xy, cell.xy + cell.z - 1), cell.w)));
    }
    return depth;
}

void main() {
    vec4 color_texel = get_color_texel();
    vec3 passed = vec3(0.0);
    if (HAS(TRANSMISSION))
        reflect_sky(read_surface(color_texel), passed);
    tint = vec4(get_transmittance(color_texel, passed), 1.0);
    span = vec2(gl_FragCoord.z, -gl_FragCoord.z);
    if (is_masked_out(color_texel) || is_solid(color_texel) || get_coverage(color_texel) == 0.0 ||
        gl_FragCoord.z < find_solid_depth())
        discard;
}
