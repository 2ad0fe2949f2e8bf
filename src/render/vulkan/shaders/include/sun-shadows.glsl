// The shadows of suns, and of a direction of the sky.

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SUN_MAPS) uniform sampler2DArray sun_maps;

// The rule of LqSunCascades. `point` is in components along the sun's axes.
int choose_cascade(uint sun, vec3 point) {
    float level = clamp(get_cascade_level(length(point) * frame.suns[sun].nested.x), 0.0, frame.suns[sun].nested.y);
    if (!HAS(SUBJECT))
        return int(level);
    const int subject = LQ_SUN_MAX_NESTED + 1;
    vec4 center = frame.suns[sun].cascades[subject].center;
    vec3 scale = vec3(vec2(1.0 / center.w), frame.suns[sun].cascades[subject].depth.x);
    bool holds = lq_real3_max_component(abs(point - center.xyz) * scale) < 0.497;
    return holds && level >= frame.suns[sun].nested.z ? subject : int(level);
}

float get_sun_shadow(sampler2DArray maps, uint sun, mat3 axes, vec3 position, vec3 face) {
    const float depth_step = 1.0 / 65535.0;
    vec3 point = position * axes, tilt = face * axes;
    int cascade = choose_cascade(sun, point);
    vec4 center = frame.suns[sun].cascades[cascade].center;
    vec2 depth = frame.suns[sun].cascades[cascade].depth.xy;
    float size = float(textureSize(maps, 0).x), texel = center.w / size;
    vec3 offset = point - center.xyz + tilt * (get_normal_offset(tilt) * texel);
    Lookup lookup = Lookup(axes, tilt, texel, vec3(to_texels(offset.xy / center.w, size), depth.y),
                           offset.z * depth.x + 0.5 + 1.5 * depth_step, texel * depth.x);
    return get_shadow(maps, lookup, position, face);
}
