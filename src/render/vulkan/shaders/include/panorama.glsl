// Where a direction falls in the panorama.
vec2 get_panorama_uv(vec3 direction) {
    vec3 right = frame.panorama[0].xyz, up = frame.panorama[1].xyz;
    vec3 turned = direction * mat3(right, up, cross(up, right));
    float level = length(turned.xz);
    float across = level > 0.0 ? atan(turned.x, turned.z) : 0.0;
    return vec2(0.5 + across / (2.0 * LQ_PI_F), atan(level, turned.y) / LQ_PI_F);
}
