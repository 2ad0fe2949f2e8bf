#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/common.glsl"
#include "include/sample-layers.glsl"
#include "include/sky.glsl"

void main() {
    SampleLayers layers = BLANK;
    layers.lit = sample_sky();
    put(layers, 1.0);
}
