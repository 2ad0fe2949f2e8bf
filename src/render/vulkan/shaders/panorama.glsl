// Where a direction of the World falls in the panorama.
vec2 get_panorama_uv(vec3 direction) {
    vec2 turn = frame.panorama.xy;
    float right = turn.x * direction.x - turn.y * direction.z;
    float ahead = -turn.y * direction.x - turn.x * direction.z;
    float level = length(vec2(right, ahead));
    float across = level > 0.0 ? atan(right, ahead) : 0.0;
    return vec2(0.5 + across / (2.0 * PI), atan(level, direction.y) / PI);
}
