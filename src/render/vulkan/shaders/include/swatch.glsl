// A swatch is all that lighting needs of a plain surface at one sample, in 128 bits.

// Every 8-bit texel and every tenth is a whole number of these steps.
const float FACTOR_STEPS = 510.0;
const vec3 COLOR_STEPS = vec3(2047.0, 2047.0, 1023.0);
const float FACE_STEPS = 63.0;

vec2 get_signs(vec2 v) {
    return mix(vec2(1.0), vec2(-1.0), lessThan(v, vec2(0.0)));
}

// Onto an octahedron, whose lower half is folded outwards.
vec2 fold(vec3 direction) {
    vec2 place = direction.xy / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-18);
    return direction.z >= 0.0 ? place : (1.0 - abs(place.yx)) * get_signs(place);
}

vec3 unfold(vec2 place) {
    float z = 1.0 - abs(place.x) - abs(place.y);
    return normalize_or_zero(vec3(place + min(z, 0.0) * get_signs(place), z));
}

// `depth` is along the camera's axis, and more than 0. Colours are stored as square roots.
uvec4 pack_swatch(Surface s, vec3 face, float depth) {
    ivec3 color = ivec3(sqrt(clamp(s.base_color, 0.0, 1.0)) * COLOR_STEPS + 0.5);
    ivec2 factors = ivec2(vec2(s.metallic, s.roughness) * FACTOR_STEPS + 0.5);
    ivec2 tilt = ivec2(fold(face) * FACE_STEPS + (FACE_STEPS + 0.5));
    return uvec4(floatBitsToUint(depth), packSnorm2x16(fold(s.normal)), color.r | color.g << 11 | color.b << 22,
                 factors.x | factors.y << 9 | tilt.x << 18 | tilt.y << 25);
}

vec3 unpack_face(uvec4 swatch) {
    return unfold(vec2(ivec2(swatch.ww >> uvec2(18, 25) & 127U)) / FACE_STEPS - 1.0);
}

// `ray` is the way to the sample, for each metre of depth.
Surface unpack_surface(uvec4 swatch, vec3 ray) {
    vec3 root = vec3(ivec3(swatch.zzz >> uvec3(0, 11, 22) & 2047U)) / COLOR_STEPS;
    vec2 factors = vec2(ivec2(swatch.ww >> uvec2(0, 9) & 511U)) / FACTOR_STEPS;
    Surface s;
    s.position = ray * uintBitsToFloat(swatch.x);
    s.normal = unfold(unpackSnorm2x16(swatch.y));
    s.view = -normalize_or_zero(ray);
    s.n_dot_v = get_n_dot_v(s);
    s.base_color = root * root;
    s.metallic = factors.x;
    s.roughness = factors.y;
    s.f0 = vec3(0.04);
    s.f90 = 1.0;
    s.transmission = 0.0;
    return s;
}
