// The panorama behind everything.
#include "panorama.glsl"

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SKY) uniform sampler2D sky;

vec3 sample_sky() {
    return frame.ambient.w * textureLod(sky, get_panorama_uv(get_ray(gl_FragCoord.xy)), 0.0).rgb;
}
