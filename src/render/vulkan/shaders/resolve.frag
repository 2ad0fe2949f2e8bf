#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"

// From samples to the codes of the image. It writes integers, so the rounding is ours and not the
// device's.
layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SAMPLES) uniform sampler2DArray samples;
layout(location = 0) out uvec4 result;

vec4 average(ivec2 pixel) {
    if (!HAS(SUPERSAMPLED))
        return texelFetch(samples, ivec3(pixel, 0), 0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++)
        sum += texelFetch(samples, ivec3(2 * pixel + ivec2(i & 1, i >> 1), 0), 0);
    return sum / 4.0;
}

vec3 encode_srgb(vec3 light) {
    vec3 curve = 1.055 * pow(max(light, 0.003), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * light, lessThanEqual(light, vec3(0.0031308)));
}

void main() {
    vec4 mean = average(ivec2(gl_FragCoord.xy));
    mean = HAS(TRANSPARENT) ? vec4(mean.rgb / max(mean.a, 1e-9), mean.a) : vec4(mean.rgb, 1.0);
    mean = clamp(mean, 0.0, 1.0);
    result = uvec4(vec4(encode_srgb(mean.rgb), mean.a) * (HAS(SIXTEEN_BITS) ? 65535.0 : 255.0) + 0.5);
}
