// The outputs of a converged sample, in the order of plates.h.

struct Plates {
    vec3 lit, flat_color, sky, openness;
    float alpha;
};

layout(location = 0) out vec4 results[LQ_GLSL_PLATES];

const Plates BLANK = Plates(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 1.0);

// One value that is not finite would spoil its pixel for good.
vec4 get_finite(vec3 light, float alpha) {
    return vec4(clamp(mix(light, vec3(0.0), isnan(light)), 0.0, 1e30), alpha);
}

void put(Plates plates, float coverage) {
    results[0] = get_finite(plates.lit, plates.alpha) * coverage;
    results[1] = get_finite(plates.flat_color, plates.alpha) * coverage;
    results[2] = get_finite(plates.sky, plates.alpha) * coverage;
    results[3] = get_finite(plates.openness, plates.alpha) * coverage;
}
