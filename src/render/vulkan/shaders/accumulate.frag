#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"

// Blending adds each layer of a converged sample to its sum.
layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SAMPLES) uniform sampler2DArray samples;
layout(location = 0) out vec4 results[LQ_GLSL_SAMPLE_LAYERS];

void main() {
    for (int layer = 0; layer < LQ_GLSL_SAMPLE_LAYERS; layer++)
        results[layer] = texelFetch(samples, ivec3(gl_FragCoord.xy, layer), 0);
}
