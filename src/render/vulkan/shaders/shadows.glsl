// How much of a light reaches a point. Depth is reversed: more is nearer to the light.

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SUN_MAPS) uniform sampler2DArray sun_maps;
layout(set = LQ_SET_FRAME, binding = LQ_FRAME_LAMP_MAPS) uniform sampler2DArray lamp_maps;

// Compares three by three texels, weighted by a quadratic B-spline. `place` runs from -0.5 to 0.5.
float filter_shadow(sampler2DArray maps, vec2 place, float layer, float depth) {
    float size = float(textureSize(maps, 0).x);
    vec2 texel = clamp((place + 0.5) * size, 1.0, size - 1.001);
    vec2 f = fract(texel);
    vec2 before = 0.5 * (1.0 - f) * (1.0 - f), after = 0.5 * f * f;
    vec2 weights[3] = vec2[](before, 1.0 - before - after, after);
    ivec3 corner = ivec3(ivec2(texel) - 1, layer);
    float lit = 0.0;
#define TAP(i, j) \
    lit += depth >= texelFetch(maps, corner + ivec3(i, j, 0), 0).r ? weights[i].x * weights[j].y : 0.0
    TAP(0, 0); TAP(1, 0); TAP(2, 0);
    TAP(0, 1); TAP(1, 1); TAP(2, 1);
    TAP(0, 2); TAP(1, 2); TAP(2, 2);
    return lit;
}

// Texels to lift a point off its face so that the filter finds none of the face above it. Unlike a
// bias along the light, this cannot carry a point through a wall that the light falls on. `cosine`
// is of the angle between the face and the map.
float get_lift(float cosine) {
    return 0.25 + 1.8 * sqrt(max(1.0 - cosine * cosine, 0.0));
}

// The rule of LqSunWindows. `point` is in parts along the sun's axes.
int choose_window(uint sun, vec3 point) {
    // Neighbouring pixels change rings at different distances, which hides the seam.
    float distance = length(point) * (1.0 + 0.25 * dither(gl_FragCoord.xy));
    float steps = log2(max(distance * frame.suns[sun].rings.x, 1.0)) / log2(float(LQ_GLSL_RING_RATIO));
    float ring = min(ceil(steps), frame.suns[sun].rings.y);
    if (!HAS(SUBJECT))
        return int(ring);
    const int subject = LQ_GLSL_RINGS + 1;
    vec4 center = frame.suns[sun].windows[subject].center;
    vec3 scale = vec3(vec2(1.0 / center.w), frame.suns[sun].windows[subject].depth.x);
    bool holds = max3(abs(point - center.xyz) * scale) < 0.497;
    return holds && ring >= frame.suns[sun].rings.z ? subject : int(ring);
}

// `point` and `face` are in parts along the sun's axes.
float get_sun_shadow(sampler2DArray maps, uint sun, vec3 point, vec3 face) {
    const float depth_step = 1.0 / 65535.0;
    int window = choose_window(sun, point);
    vec4 center = frame.suns[sun].windows[window].center;
    vec2 depth = frame.suns[sun].windows[window].depth.xy;
    float texel = center.w / float(textureSize(maps, 0).x);
    vec3 offset = point - center.xyz + face * (get_lift(face.z) * texel);
    return filter_shadow(maps, offset.xy / center.w, depth.y, offset.z * depth.x + 0.5 + 1.5 * depth_step);
}

// `from_lamp` runs from the lamp to the point. The faces are those of lq_lights_get_face.
float get_lamp_shadow(LqLampBlock lamp, vec3 from_lamp, vec3 face) {
    mat3 axes = mat3(lamp.right.xyz, cross(lamp.back.xyz, lamp.right.xyz), lamp.back.xyz);
    bool is_cube = lamp.back.w > 1.0;
    float spread = lamp.right.w;
    vec3 point = from_lamp * axes, lift = face * axes;
    vec3 size = abs(point);
    float axis = !is_cube || size.z >= max(size.x, size.y) ? 2.0 : size.y >= size.x ? 1.0 : 0.0;
    point = axis == 2.0 ? point : axis == 1.0 ? point.zxy : point.yzx;
    lift = axis == 2.0 ? lift : axis == 1.0 ? lift.zxy : lift.yzx;
    float layer = lamp.intensity.w + (is_cube ? 2.0 * axis + float(point.z < 0.0) : 0.0);

    float texel = 2.0 * spread * abs(point.z) / float(textureSize(lamp_maps, 0).x);
    point += lift * (get_lift(lift.z) * texel);
    float nearness = 1.0 / max(abs(point.z), 1e-9);
    float lit = filter_shadow(lamp_maps, point.xy * (0.5 * nearness / spread), layer, lamp.cone.z * nearness);
    return lamp.back.w > 0.0 && abs(point.z) > lamp.cone.z ? lit : 1.0;
}
