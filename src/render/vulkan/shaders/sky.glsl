// The panorama behind everything.
#include "panorama.glsl"

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SKY) uniform sampler2D sky;

vec3 look_at_sky() {
    vec3 ray = mat3(frame.rays[0].xyz, frame.rays[1].xyz, frame.rays[2].xyz) * vec3(gl_FragCoord.xy, 1.0);
    return frame.ambient.w * textureLod(sky, get_panorama_uv(ray), 0.0).rgb;
}
