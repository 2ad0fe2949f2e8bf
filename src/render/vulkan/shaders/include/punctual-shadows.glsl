// The shadows of point and spot lights: the faces of lq_posed_lights_get_face, and LqPunctualCascades.

// A square on the plane of a face, which itself runs from -1 to 1, and where it is stored.
struct PunctualMap {
    float face, zoom;
    vec2 center; // on the zoomed plane
    vec3 corner; // in texels, and the layer
    float size;  // in texels
};

// The face's x and y, and the way that it looks.
mat3 get_face_axes(mat3 axes, float face) {
    mat3 turned = face >= 4.0 ? axes : face >= 2.0 ? mat3(axes[2], axes[0], axes[1]) : mat3(axes[1], axes[2], axes[0]);
    return mat3(turned[0], turned[1], turned[2] * (1.0 - 2.0 * mod(face, 2.0)));
}

// `point` is in components along the light's axes.
PunctualMap find_face(LqPunctualBlock punctual, vec3 point) {
    bool is_cube = punctual.back.w > 1.0;
    vec3 far = abs(point), faces = vec3(0.0, 2.0, 4.0) + vec3(lessThan(point, vec3(0.0)));
    float face = !is_cube ? 5.0 : far.z >= max(far.x, far.y) ? faces.z : far.y >= far.x ? faces.y : faces.x;
    float size = punctual.cone.w, across = float(textureSize(punctual_depths, 0).x) / size;
    float number = punctual.intensity.w + (is_cube ? face : 0.0), row = floor(number / across);
    vec3 corner = vec3(mod(vec2(number, row), across) * size, floor(row / across));
    return PunctualMap(face, 1.0, vec2(0.0), corner, size);
}

// Whole, whatever the device's exp2 rounds.
float get_zoom(float level) {
    return round(exp2(level * log2(float(LQ_CASCADE_RATIO))));
}

PunctualMap choose_map(LqPunctualBlock punctual, mat3 axes, vec3 from_punctual) {
    const float reach = 0.99 - 1.0 / LQ_CASCADE_STEPS; // less half a step, and room for the filter
    LqPunctualCascadesBlock cascades = frame.cascades[int(punctual.origin.w)];
    float face = cascades.places.x, finest = cascades.places.y;
    vec3 point = from_punctual * get_face_axes(axes, face);
    vec2 away = abs(point.xy / (max(point.z, 1e-9) * punctual.right.w) - cascades.focus.xy);
    float level = min(-get_cascade_level(max(away.x, away.y) / max(reach * cascades.places.w, 1e-9)), finest);
    if (level < max(finest + 1.0 - LQ_PUNCTUAL_MAX_CASCADES, 1.0) || point.z <= 0.0)
        return find_face(punctual, from_punctual * axes);
    vec2 center = round(cascades.focus.zw / get_zoom(finest - level)) * (2.0 / LQ_CASCADE_STEPS);
    vec3 corner = vec3(0.0, 0.0, cascades.places.z + mod(level, LQ_PUNCTUAL_MAX_CASCADES));
    return PunctualMap(face, get_zoom(level), center, corner, float(textureSize(punctual_depths, 0).x));
}

vec3 get_punctual_shadow(LqPunctualBlock punctual, Receiver receiver) {
    vec3 from_punctual = receiver.position - punctual.origin.xyz, face = get_lit_face(receiver, -from_punctual);
    mat3 axes = mat3(punctual.right.xyz, cross(punctual.back.xyz, punctual.right.xyz), punctual.back.xyz);
    PunctualMap map = choose_map(punctual, axes, from_punctual);
    axes = get_face_axes(axes, map.face);
    float ahead = max(dot(from_punctual, axes[2]), 1e-9), near = punctual.cone.z;
    float scale = map.zoom / punctual.right.w, texel = 2.0 * ahead / (scale * map.size);

    mat3 slanted = mat3(axes[0], axes[1], from_punctual / -ahead);
    vec3 tilt = face * slanted;
    vec3 point = (from_punctual + face * (get_normal_offset(tilt) * texel)) * axes;
    float nearness = 1.0 / max(point.z, 1e-9);
    vec2 place = to_texels(0.5 * (point.xy * (nearness * scale) - map.center), map.size);
    Lookup lookup = Lookup(slanted, tilt, texel, map.corner + vec3(place, 0.0), near * nearness,
                           texel * near * nearness * nearness);
    return point.z > near ? get_shadow(LQ_ATLAS_PUNCTUALS, lookup, receiver) : vec3(1.0);
}
