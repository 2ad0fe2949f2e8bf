// How much light a shadow map lets reach a point. Depth is reversed: more is nearer to the light.
#include "shadow-atlases.glsl"
#include "shadow-seams.glsl"

// Each texel is compared with the plane of the point's face. Below this cosine between the face and
// the light, the plane is too steep to follow, and the point is lifted off it instead.
const float GRAZING = 0.15;
// What rises beside a point no more steeply than this may be the other side of a lit corner.
const float VALLEY = 1.7;
// A caster within so many texels of a point may be a wall that stands on it.
const float CONTACT = 16.0;
// Where the image cannot tell, only a point that is this dark already is taken for a wall's foot.
const float BRIGHTEST_SEAM = 0.4;

// A point that shadows fall on.
struct Receiver {
    vec3 position, face;
    vec3 transmittance; // of its own surface
};

// Glass is lit from either side, and must not shade itself.
vec3 get_lit_face(Receiver receiver, vec3 to_light) {
    return HAS(TRANSMISSION) && dot(receiver.face, to_light) < 0.0 ? -receiver.face : receiver.face;
}

// A point and its face, as one map sees them.
struct Lookup {
    mat3 axes;      // the ways that the map's x, y and depth run
    vec3 tilt;      // the face's components along them
    float texel;    // its size at the point, in metres
    vec3 place;     // of the lifted point: in texels, and the layer
    float depth;    // of the lifted point
    float per_texel; // the depth that `texel` comes to
};

// The normal offset, in texels. Unlike a bias along the light, it cannot carry a point
// through a wall that the light falls on.
float get_normal_offset(vec3 tilt) {
    return 0.25 + 1.8 * length(tilt.xy) * lq_saturate(1.0 - tilt.z / GRAZING);
}

// Four evenly spaced thresholds between 0 and 1, in each square of four pixels.
float dither(vec2 pixel) {
    uvec2 odd = uvec2(pixel) & 1U;
    return (float((odd.x ^ odd.y) * 2U + odd.y) + 0.5) / 4.0;
}

// From a point's distance over the reach of cascade 0. Neighbouring pixels
// change cascades at different distances, which hides the border.
float get_cascade_level(float distance) {
    float dithered = distance * (1.0 + 0.25 * dither(gl_FragCoord.xy));
    return ceil(log2(max(dithered, 1e-9)) / log2(float(LQ_CASCADE_RATIO)));
}

struct Shade {
    float lit;      // if only what rises over the face's plane, and out of a valley, casts shade
    float open;     // if all over that plane does
    vec2 brighter;  // the way on the map to more light; 0 in even light
    float gap;      // in depth, to the farthest caster
};

// The depth that the plane of the point's face gains with each texel.
vec2 get_slope(Lookup lookup) {
    return lookup.tilt.xy * (-lookup.per_texel / max(lookup.tilt.z, GRAZING));
}

// Three by three texels, weighted by a quadratic B-spline.
Shade filter_shadow(uint atlas, Lookup lookup) {
    vec2 f = fract(lookup.place.xy);
    vec2 before = 0.5 * (1.0 - f) * (1.0 - f), after = 0.5 * f * f;
    vec2 weights[3] = vec2[](before, 1.0 - before - after, after);
    vec2 slope = get_slope(lookup);
    vec2 away[3] = vec2[](-0.5 - f, 0.5 - f, 1.5 - f);
    vec2 plane[3] = vec2[](away[0] * slope, away[1] * slope, away[2] * slope);
    float valley = VALLEY * lookup.per_texel;
    vec2 rise[3] = vec2[](max(plane[0], -away[0] * valley), max(plane[1], abs(away[1]) * valley),
                          max(plane[2], away[2] * valley));
    ivec3 corner = ivec3(lookup.place) - ivec3(1, 1, 0);
    Shade shade = Shade(0.0, 0.0, vec2(0.0), 0.0);
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++) {
            float gap = fetch_shadow_depth(atlas, corner + ivec3(i, j, 0)) - lookup.depth;
            float weight = weights[i].x * weights[j].y, open = float(gap <= plane[i].x + plane[j].y);
            shade.lit += float(gap <= rise[i].x + rise[j].y) * weight;
            shade.open += open * weight;
            shade.brighter += open * vec2(i - 1, j - 1);
            shade.gap = max(shade.gap, gap);
        }
    return shade;
}

// `place` runs from -0.5 to 0.5 over a map of `size` texels.
vec2 to_texels(vec2 place, float size) {
    return clamp((place + 0.5) * size, 1.0, size - 1.001);
}

float get_solid_shadow(uint atlas, Lookup lookup, vec3 position, vec3 face) {
    Shade shade = filter_shadow(atlas, lookup);
    if (shade.brighter == vec2(0.0))
        return shade.open;
    vec2 across = normalize(shade.brighter);
    vec3 way = lookup.axes * vec3(across, -dot(across, lookup.tilt.xy) / max(lookup.tilt.z, GRAZING));
    bool seems_a_seam = shade.gap < CONTACT * lookup.per_texel && shade.lit < BRIGHTEST_SEAM;
    return is_walled_off(position, face, way, lookup.axes[2], lookup.texel, seems_a_seam) ? 0.0 : shade.lit;
}

// Two by two texels of the tint map. The bias keeps a hollow translucent surface from shading itself.
vec3 filter_tint(uint atlas, Lookup lookup, vec3 own) {
    vec2 place = lookup.place.xy / LQ_TINT_TEXEL - 0.5, f = fract(place);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1), away = (corner - f) * LQ_TINT_TEXEL, weights = 1.0 - abs(corner - f);
        float depth = lookup.depth + dot(away, get_slope(lookup)) + 0.5 * length(away) * lookup.per_texel;
        sum += weights.x * weights.y * fetch_shadow_tint(atlas, ivec3(floor(place) + corner, lookup.place.z), depth, own);
    }
    return sum;
}

vec3 get_shadow(uint atlas, Lookup lookup, Receiver receiver) {
    float lit = get_solid_shadow(atlas, lookup, receiver.position, receiver.face);
    return HAS(TINTS) ? lit * filter_tint(atlas, lookup, receiver.transmittance) : vec3(lit);
}
