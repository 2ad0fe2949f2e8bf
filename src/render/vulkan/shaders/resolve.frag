#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "shading/tone-map.h"

// From samples to the codes of the image. It writes integers, so the rounding is ours and not the
// device's.
layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SAMPLES) uniform sampler2DArray samples;
layout(location = 0) out uvec4 result;

// The linear light of a display, multiplied by alpha. Samples are tone-mapped before they are averaged, so
// that the edge of a very bright surface is smooth too.
vec4 display(ivec2 place) {
    vec4 lit = texelFetch(samples, ivec3(place, 0), 0);
    vec3 flat_color = texelFetch(samples, ivec3(place, 1), 0).rgb;
    float alpha = HAS(TRANSPARENT) ? lq_saturate(lit.a) : 1.0, scale = 1.0 / max(alpha, 1e-9);
    return vec4(lq_display(lit.rgb, flat_color * scale, scale, int(HAS(TONE_MAP))), 1.0) * alpha;
}

vec4 average(ivec2 pixel) {
    if (!HAS(SUPERSAMPLED))
        return display(pixel);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++)
        sum += display(2 * pixel + ivec2(i & 1, i >> 1));
    return sum / 4.0;
}

vec3 encode_srgb(vec3 light) {
    vec3 curve = 1.055 * pow(max(light, 0.003), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * light, lessThanEqual(light, vec3(0.0031308)));
}

void main() {
    vec4 mean = average(ivec2(gl_FragCoord.xy));
    mean = clamp(vec4(mean.rgb / max(mean.a, 1e-9), mean.a), 0.0, 1.0);
    result = uvec4(vec4(encode_srgb(mean.rgb), mean.a) * (HAS(SIXTEEN_BITS) ? 65535.0 : 255.0) + 0.5);
}
