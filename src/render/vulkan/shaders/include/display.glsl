// From exposed radiance to the linear light of a display, 0 to 1.

// The Khronos PBR Neutral curve: colours keep their hue and, up to the knee, their value, less the
// 4 % that a dielectric reflects. Brighter ones are compressed and fade to white.
vec3 map_neutral(vec3 light) {
    const float reflection = 0.04, knee = 0.8 - reflection, fading = 0.15;
    float least = min(min(light.r, light.g), min(light.b, 2.0 * reflection));
    light -= least - least * least / (4.0 * reflection);
    float peak = max(max3(light), knee);
    float mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float kept = 1.0 / (fading * (peak - mapped) + 1.0);
    return mix(vec3(mapped), light * (mapped / peak), kept);
}

vec3 to_display(vec3 radiance) {
    vec3 light = clamp(radiance, 0.0, 1e9);
    return HAS(TONE_MAP) ? map_neutral(light) : min(light, 1.0);
}
