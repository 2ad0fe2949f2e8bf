// A shadow's filter is wider than a wall with no thickness, and gathers light from the wall's far
// side all along its seams. A shadow map cannot tell that from a soft edge, but the image can:
// the light would have to arrive at a place that the wall hides.

layout(set = LQ_SET_FRAME, binding = LQ_FRAME_SOLID_DEPTHS) uniform sampler2D solid_depths;

float get_metres_ahead(vec3 point) {
    return -point.z;
}

// The middle of the sample that a point lies in.
vec2 find_sample(vec3 point) {
    vec3 on_image_plane = (HAS(PARALLEL) ? point : point / max(get_metres_ahead(point), 1e-9)) - frame.image_plane.xyz;
    return floor(vec2(on_image_plane.x, -on_image_plane.y) / frame.image_plane.w) + 0.5;
}

vec2 keep_in_image(vec2 place) {
    return clamp(place, vec2(0.5), frame.raster.xy - 0.5);
}

vec3 find_shown_point(vec2 place) {
    float depth = texelFetch(solid_depths, ivec2(place), 0).r * frame.depth.x + frame.depth.y;
    return HAS(PARALLEL) ? get_image_plane_point(place) - BACK * depth : get_image_plane_point(place) / depth;
}

// Of the surface that shows `shown` in a sample. It is measured towards `aside`, where that surface
// is sure to go on.
vec3 find_shown_normal(vec2 place, vec3 shown, vec2 aside) {
    vec2 steps = mix(vec2(-1.0), vec2(1.0), greaterThan(aside, place));
    steps = mix(steps, -steps, notEqual(place + steps, keep_in_image(place + steps)));
    vec2 next = keep_in_image(place + steps);
    vec3 normal = cross(find_shown_point(vec2(place.x, next.y)) - shown,
                        find_shown_point(vec2(next.x, place.y)) - shown);
    return lq_real3_normalize(normal) * (steps.x * steps.y);
}

// Whether the dark side of a wall rises from the surface, within three steps `way` from the point.
// A step is a texel, or a sample if that is more. `guess` is the answer where the image does not
// show that place.
bool is_walled_off(vec3 point, vec3 face, vec3 way, vec3 to_light, float texel, bool guess) {
    float sample_size = frame.image_plane.w * (HAS(PARALLEL) ? 1.0 : get_metres_ahead(point));
    float reach = 3.0 * max(texel, sample_size);
    vec3 stride = (way + face * (0.6 - dot(face, way))) * reach, probe = point + stride;
    vec2 place = find_sample(probe), inside = keep_in_image(place);
    vec3 shown = find_shown_point(inside);
    vec3 normal = find_shown_normal(inside, shown, find_sample(probe + face * reach));
    bool is_hidden = dot(shown - point, face) > 0.3 * reach && get_metres_ahead(shown - probe) < reach;
    // Else it is something in the foreground.
    bool stands_here = abs(dot(shown - point, normal)) < length(stride);
    // Else it is a rod, whose shadow the filter only spreads.
    vec3 beside = find_shown_point(keep_in_image(find_sample(shown + cross(face, normal) * (0.5 * reach))));
    bool is_wide = dot(beside - point, face) > 0.15 * reach;
    if (is_hidden && stands_here && is_wide && dot(normal, to_light) <= 0.0)
        return true;
    return guess && (place != inside || (is_hidden && !stands_here));
}
