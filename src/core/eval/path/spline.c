#include "eval/path/spline.h"

/* Radians from straight back, and from straight up or down. */
#define CUSP_ANGLE 1e-6
#define VERTICAL_ANGLE 1e-3

static GArray *list_distinct_points(const LqPath *path) {
    GArray *points = g_array_sized_new(FALSE, FALSE, sizeof(LqVec3), path->points.count);
    LQ_EACH (point, path->points)
        if (points->len == 0 ||
            lq_vec3_distance(*point, g_array_index(points, LqVec3, points->len - 1)) >=
                LQ_SAME_POINT)
            g_array_append_vals(points, point, 1);
    while (path->closed && points->len > 1 &&
           lq_vec3_distance(path->points.items[0], g_array_index(points, LqVec3, points->len - 1)) <
               LQ_SAME_POINT)
        g_array_set_size(points, points->len - 1);
    return points;
}

/* The centripetal Catmull-Rom slope at a point between two chords, for the segment along `own`.
 * With knots sqrt(length) apart, it always lies along the sum of the chords' directions. */
static LqVec3 get_slope(LqVec3 own, LqVec3 other) {
    double own_knot = sqrt(lq_vec3_length(own)), other_knot = sqrt(lq_vec3_length(other));
    return lq_vec3_scale(lq_vec3_add(lq_vec3_normalize(own), lq_vec3_normalize(other)),
                         own_knot * own_knot * other_knot / (own_knot + other_knot));
}

static LqSegment make_segment(LqPathType type, LqVec3 start, LqVec3 before, LqVec3 chord,
                              LqVec3 after) {
    LqSegment segment = {start, {{0, chord.x}}, {{0, chord.y}}, {{0, chord.z}}};
    if (type == LQ_PATH_CENTRIPETAL) {
        LqVec3 out = get_slope(chord, before), in = get_slope(chord, after);
        segment.x = lq_cubic_hermite(0, out.x, chord.x, in.x);
        segment.y = lq_cubic_hermite(0, out.y, chord.y, in.y);
        segment.z = lq_cubic_hermite(0, out.z, chord.z, in.z);
    }
    segment.starts_at_cusp = lq_vec3_length(lq_vec3_add(lq_vec3_normalize(before),
                                                        lq_vec3_normalize(chord))) < CUSP_ANGLE;
    return segment;
}

LqSpline lq_spline_new(const LqPath *path) {
    g_autoptr(GArray) distinct = list_distinct_points(path);
    const LqVec3 *points = (const LqVec3 *)distinct->data;
    guint n = distinct->len;
    g_assert(n > 0);
    LqSpline spline = {.closed = path->closed && n > 1,
                       .last_point = points[n - 1],
                       .repeated_points = path->points.count - n};
    spline.count = spline.closed ? n : n - 1;
    spline.segments = g_new(LqSegment, spline.count);
    for (guint i = 0; i < spline.count; i++) {
        LqVec3 start = points[i], end = points[(i + 1) % n], chord = lq_vec3_sub(end, start);
        /* An open path goes on straight beyond its ends. */
        LqVec3 before =
            spline.closed || i > 0 ? lq_vec3_sub(start, points[(i + n - 1) % n]) : chord;
        LqVec3 after = spline.closed || i + 2 < n ? lq_vec3_sub(points[(i + 2) % n], end) : chord;
        spline.segments[i] = make_segment(path->type, start, before, chord, after);
    }
    return spline;
}

LqVec3 lq_segment_get_offset(const LqSegment *segment, double u) {
    return (LqVec3){lq_cubic_at(segment->x, u), lq_cubic_at(segment->y, u),
                    lq_cubic_at(segment->z, u)};
}

static LqVec3 get_velocity(const LqSegment *segment, double u) {
    return (LqVec3){lq_cubic_slope_at(segment->x, u), lq_cubic_slope_at(segment->y, u),
                    lq_cubic_slope_at(segment->z, u)};
}

double lq_segment_get_speed(const LqSegment *segment, double u) {
    return lq_vec3_length(get_velocity(segment, u));
}

LqVec3 lq_segment_get_tangent(const LqSegment *segment, double u) {
    LqVec3 velocity = get_velocity(segment, u), chord = lq_segment_get_offset(segment, 1);
    /* At a cusp the spline stops, and what is left of its velocity is rounding. */
    return lq_vec3_normalize(lq_vec3_length(velocity) > 1e-12 * lq_vec3_length(chord) ? velocity
                                                                                      : chord);
}

double lq_segment_measure(const LqSegment *segment, double from, double to) {
    static const double nodes[] = {0.5384693101056831, 0.9061798459386640};
    static const double weights[] = {0.4786286704993665, 0.2369268850561891};
    double middle = (from + to) / 2, half = (to - from) / 2;
    /* The weights add up to 2, so taking each speed from the middle one leaves a line exact. */
    double central = lq_segment_get_speed(segment, middle), sum = 2 * central;
    for (int i = 0; i < 2; i++)
        sum += weights[i] * (lq_segment_get_speed(segment, middle - half * nodes[i]) +
                             lq_segment_get_speed(segment, middle + half * nodes[i]) - 2 * central);
    return sum * half;
}

gboolean lq_segment_find_vertical(const LqSegment *segment, LqInterval within, LqInterval *out) {
    /* It is most nearly vertical at an end, or where its motion in x or in z stops. */
    double candidates[6] = {within.low, within.high};
    guint count = 2 + lq_cubic_find_turns(segment->x, candidates + 2);
    count += lq_cubic_find_turns(segment->z, candidates + count);
    *out = (LqInterval){INFINITY, -INFINITY};
    for (guint i = 0; i < count; i++) {
        double u = candidates[i];
        LqVec3 tangent = lq_segment_get_tangent(segment, u);
        if (u >= within.low && u <= within.high && hypot(tangent.x, tangent.z) < VERTICAL_ANGLE)
            *out = (LqInterval){fmin(out->low, u), fmax(out->high, u)};
    }
    return out->low <= out->high;
}
