// The outputs of a sample, in the order of sample-layers.h.

struct SampleLayers {
    vec3 lit, flat_color, sky, sky_tested, sky_open;
    float alpha;
};

const int OUTPUTS = HAS(SAMPLED) ? LQ_GLSL_SAMPLE_LAYERS : LQ_GLSL_RASTER_LAYERS;
layout(location = 0) out vec4 results[OUTPUTS];

const SampleLayers BLANK = SampleLayers(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 1.0);

// One value that is not finite would spoil its pixel for good. A raster frame's may be half floats.
vec4 get_finite(vec3 light, float alpha) {
    return vec4(clamp(mix(light, vec3(0.0), isnan(light)), 0.0, HAS(SAMPLED) ? 1e30 : 6e4), alpha);
}

void put(SampleLayers layers, float coverage) {
    vec3 lights[] = {HAS(SAMPLED) ? layers.lit : layers.lit + layers.sky, layers.flat_color, layers.sky,
                     layers.sky_tested, layers.sky_open};
    for (int i = 0; i < OUTPUTS; i++)
        results[i] = get_finite(lights[i] * coverage, layers.alpha * coverage);
}
