// The outputs of a converged sample, in the order of sample-layers.h.

struct SampleLayers {
    vec3 lit, flat_color, sky, sky_tested, sky_open;
    float alpha;
};

layout(location = 0) out vec4 results[LQ_GLSL_SAMPLE_LAYERS];

const SampleLayers BLANK = SampleLayers(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 1.0);

// One value that is not finite would spoil its pixel for good.
vec4 get_finite(vec3 light, float alpha) {
    return vec4(clamp(mix(light, vec3(0.0), isnan(light)), 0.0, 1e30), alpha);
}

void put(SampleLayers layers, float coverage) {
    results[0] = get_finite(layers.lit, layers.alpha) * coverage;
    results[1] = get_finite(layers.flat_color, layers.alpha) * coverage;
    results[2] = get_finite(layers.sky, layers.alpha) * coverage;
    results[3] = get_finite(layers.sky_tested, layers.alpha) * coverage;
    results[4] = get_finite(layers.sky_open, layers.alpha) * coverage;
}
