// The images of LqShadowAtlas. `atlas` is always a constant.

#define ATLASES(name, first) \
    layout(set = LQ_SET_FRAME, binding = first + LQ_ATLAS_SUNS) uniform sampler2DArray sun_##name; \
    layout(set = LQ_SET_FRAME, binding = first + LQ_ATLAS_PUNCTUALS) uniform sampler2DArray punctual_##name; \
    layout(set = LQ_SET_FRAME, binding = first + LQ_ATLAS_SKY) uniform sampler2DArray sky_##name

ATLASES(depths, LQ_FRAME_SHADOW_DEPTHS);
ATLASES(tints, LQ_FRAME_SHADOW_TINTS);
ATLASES(spans, LQ_FRAME_SHADOW_SPANS);

#define FETCH(name, atlas, texel) \
    (atlas == LQ_ATLAS_SUNS ? texelFetch(sun_##name, texel, 0) : \
     atlas == LQ_ATLAS_SKY ? texelFetch(sky_##name, texel, 0) : texelFetch(punctual_##name, texel, 0))

float fetch_shadow_depth(uint atlas, ivec3 texel) {
    return FETCH(depths, atlas, texel).r;
}

// The share of the light that translucent surfaces let reach `depth`. A texel holds only their
// product, their count and the outer two depths. So a point among them is taken to lie on one, which
// lets `own` through, and the others to be alike and evenly spaced.
vec3 fetch_shadow_tint(uint atlas, ivec3 texel, float depth, vec3 own) {
    vec2 span = FETCH(spans, atlas, texel).xy;
    float nearest = span.x, farthest = -span.y;
    if (depth >= nearest)
        return vec3(1.0);
    vec4 tint = FETCH(tints, atlas, texel);
    if (depth < farthest)
        return tint.rgb;
    float others = tint.a - 1.0, before = ceil((nearest - depth) / (nearest - farthest) * others);
    return pow(min(tint.rgb / max(own, 1e-4), 1.0), vec3(before / others));
}
