#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/display.glsl"
#include "include/surface.glsl"

// The linear light of a display, multiplied by alpha.
layout(location = 0) out vec4 result;

vec4 shade(vec4 color_texel) {
    LqShadingPoint s = read_surface(color_texel);
    vec3 passed;
    vec3 sky = reflect_sky(s, passed) * read_occlusion();
    vec3 radiance = sky + light_directly(s, get_receiver(s, color_texel, passed)) + get_emission(s);
    if (!HAS(TRANSMISSION))
        return vec4(to_display(radiance, vec3(0.0)), 1.0);
    // The backdrop is already exposed and tone-mapped, or is unlit and must never be.
    vec4 behind = sample_backdrop(s, 0.0);
    vec3 shown = to_display(radiance, passed * behind.rgb);
    return vec4(shown, max(mix(1.0, behind.a, dot(passed, vec3(1.0 / 3.0))), lq_real3_max_component(shown)));
}

void main() {
    vec4 color_texel = get_color_texel();
    result = (READS(NORMAL) ? shade(color_texel) : vec4(get_unlit(color_texel), 1.0)) * get_coverage(color_texel);
    // Last, since the neighbours of a discarded pixel have no derivatives.
    if (is_masked_out(color_texel))
        discard;
}
