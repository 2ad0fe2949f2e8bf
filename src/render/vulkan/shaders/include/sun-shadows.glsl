// The shadows of suns, and of a direction of the sky.

// The rule of LqSunCascades. `point` is in components along the sun's axes.
int choose_cascade(uint sun, vec3 point) {
    float level = clamp(get_cascade_level(length(point) * frame.suns[sun].nested.x), 0.0, frame.suns[sun].nested.y);
    if (level < frame.suns[sun].nested.z)
        return int(level);
    const int subject = LQ_SUN_MAX_NESTED + 1;
    vec4 center = frame.suns[sun].cascades[subject].center;
    vec3 scale = vec3(vec2(1.0 / center.w), frame.suns[sun].cascades[subject].depth.x);
    bool holds = lq_real3_max_component(abs(point - center.xyz) * scale) < 0.497;
    return holds ? subject : int(level);
}

vec3 get_sun_shadow(uint atlas, uint sun, Receiver receiver) {
    const float depth_step = 1.0 / 65535.0;
    // A sun that is off has no cascades.
    if (frame.suns[sun].cascades[0].center.w == 0.0)
        return vec3(1.0);
    mat3 axes = mat3(frame.suns[sun].axes[0].xyz, frame.suns[sun].axes[1].xyz, frame.suns[sun].axes[2].xyz);
    vec3 point = receiver.position * axes, tilt = get_lit_face(receiver, axes[2]) * axes;
    int cascade = choose_cascade(sun, point);
    vec4 center = frame.suns[sun].cascades[cascade].center;
    vec2 depth = frame.suns[sun].cascades[cascade].depth.xy;
    float size = float(atlas == LQ_ATLAS_SKY ? textureSize(sky_depths, 0).x : textureSize(sun_depths, 0).x), texel = center.w / size;
    vec3 offset = point - center.xyz + tilt * (get_normal_offset(tilt) * texel);
    Lookup lookup = Lookup(axes, tilt, texel, vec3(to_texels(offset.xy / center.w, size), depth.y),
                           offset.z * depth.x + 0.5 + 1.5 * depth_step, texel * depth.x);
    return get_shadow(atlas, lookup, receiver);
}
