#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/sample-layers.glsl"
#include "include/surface.glsl"

float sum_channels(vec3 color) {
    return color.r + color.g + color.b;
}

// The tested direction's part in the light of a diffuse surface. Its mean over all directions is the
// brightness of `reflected`, so that surfaces which share a pixel count by what they add to it.
float weigh_sky_test(LqShadingPoint s, vec3 face, vec3 reflected) {
    vec3 direction = frame.suns[LQ_SKY_SUN].toward.xyz;
    // A surface does not block the sky with itself, however its normal is bent.
    float cosine = dot(face, direction) > 0.0 ? lq_saturate(dot(s.normal, direction)) : 0.0;
    float arriving = LQ_PI_F * max(sum_channels(get_sky(s.normal, 1.0)), 1e-30);
    return sum_channels(reflected) / arriving * cosine * frame.suns[LQ_SKY_SUN].illuminance.r;
}

void add_backdrop(inout SampleLayers layers, LqShadingPoint s, vec3 passed) {
    // Straight alpha can hold a highlight on clear glass only where it is as opaque as it is bright.
    float brightness = HAS(SAMPLED) ? 0.0 : lq_real3_max_component(layers.lit + layers.sky);
    float share = min(sum_channels(passed) / 3.0, 1.0 - lq_saturate(brightness));
    vec4 lit = sample_backdrop(s, 0.0);
    layers.lit += passed * lit.rgb;
    layers.flat_color += passed * sample_backdrop(s, 1.0).rgb;
    layers.alpha = mix(1.0, lit.a, share);
    if (!HAS(SAMPLED))
        return;
    layers.sky += passed * sample_backdrop(s, 2.0).rgb;
    layers.sky_tested += passed * sample_backdrop(s, 3.0).rgb;
    layers.sky_open += passed * sample_backdrop(s, 4.0).rgb;
}

SampleLayers shade(vec4 color_texel) {
    LqShadingPoint s = read_surface(color_texel, is_double_sided());
    vec3 passed;
    SampleLayers layers = BLANK;
    layers.sky = reflect_sky(s, passed);
    Receiver receiver = get_receiver(s, color_texel, passed);
    layers.lit = light_directly(s, receiver) + get_emission(s);
    // An occlusion map would darken the same corners a second time.
    if (HAS(SKY_TEST)) {
        layers.sky_tested = vec3(weigh_sky_test(s, receiver.face, layers.sky));
        layers.sky_open = layers.sky_tested * get_sun_shadow(LQ_ATLAS_SKY, LQ_SKY_SUN, receiver);
    } else {
        layers.sky *= read_occlusion();
    }
    if (HAS(TRANSMISSION))
        add_backdrop(layers, s, passed);
    return layers;
}

void main() {
    vec4 color_texel = get_color_texel();
    SampleLayers layers = BLANK;
    if (READS(NORMAL))
        layers = shade(color_texel);
    else
        layers.flat_color = get_unlit(color_texel);
    put(layers, get_coverage(color_texel));
    // Last, since the neighbours of a discarded pixel have no derivatives.
    if (is_masked_out(color_texel))
        discard;
}
