#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
#include "plates.glsl"
#include "shading.glsl"

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SKY_MAPS) uniform sampler2DArray sky_maps;

float add_up(vec3 color) {
    return color.r + color.g + color.b;
}

// The tested direction's part in the light of a matte surface. Its mean over all directions is the
// brightness of `reflected`, so that surfaces which share a pixel count by what they add to it.
vec3 test_sky(Surface s, vec3 face, vec3 reflected) {
    mat3 axes = get_axes(LQ_SKY_SUN);
    // A surface does not block the sky with itself, however its normal is bent.
    float cosine = dot(face, axes[2]) > 0.0 ? saturate(dot(s.normal, axes[2])) : 0.0;
    float arriving = PI * max(add_up(get_sky(s.normal, 1.0)), 1e-30);
    float weight = add_up(reflected) / arriving * cosine * frame.suns[LQ_SKY_SUN].illuminance.r;
    return vec3(get_sun_shadow(sky_maps, LQ_SKY_SUN, axes, position, face), 1.0, 0.0) * weight;
}

void add_backdrop(inout Plates plates, Surface s, vec3 passed) {
    float share = add_up(passed) / 3.0;
    vec4 lit = look_through(s, 0.0);
    plates.lit += passed * lit.rgb;
    plates.flat_color += passed * look_through(s, 1.0).rgb;
    plates.sky += passed * look_through(s, 2.0).rgb;
    plates.openness += share * look_through(s, 3.0).rgb;
    plates.alpha = mix(1.0, lit.a, share);
}

Plates shade(vec4 paint) {
    Surface s = read_surface(paint);
    vec3 face = get_face(s), passed;
    Plates plates = BLANK;
    plates.lit = light_directly(s, face) + get_glow(s);
    plates.sky = reflect_sky(s, passed);
    // An occlusion map would darken the same corners a second time.
    if (HAS(SKY_TEST))
        plates.openness = test_sky(s, face, plates.sky);
    else
        plates.sky *= read_openness();
    if (HAS(TRANSMISSION))
        add_backdrop(plates, s, passed);
    return plates;
}

void main() {
    vec4 paint = get_paint();
    Plates plates = BLANK;
    if (READS(NORMAL))
        plates = shade(paint);
    else
        plates.flat_color = get_unlit(paint);
    put(plates, get_coverage(paint));
    // Last, since the neighbours of a discarded pixel have no derivatives.
    if (is_masked_out(paint))
        discard;
}
