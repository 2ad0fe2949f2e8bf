#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
#include "plates.glsl"
#include "sky.glsl"

void main() {
    Plates plates = BLANK;
    plates.lit = look_at_sky();
    put(plates, 1.0);
}
