#include "eval/path/measured-path.h"

#include "eval/curve/cubic.h"
#include "eval/path/spline.h"

#include <float.h>

/* A stretch is split until its length is this sure, and it turns by less than about 6 degrees. */
#define LENGTH_TOLERANCE 1e-11
#define STRAIGHT_COSINE 0.995
#define MIN_SPLITS 2
#define MAX_SPLITS 24
#define MAX_NEWTON_STEPS 12

/* A part of one segment, short enough to be measured in one go. */
typedef struct {
    guint segment;
    double from, to; /* of the segment's parameter */
    double distance, length;
    LqVec3 up; /* of the transported frame, at its start */
} Stretch;

typedef struct {
    LqSingularity kind;
    LqInterval distances;
} Hazard;

struct LqMeasuredPath {
    LqSpline spline;
    GArray *stretches, *hazards;
    double length, error;
    double twist; /* what a closed path's transported frame must roll by to meet itself */
};

static const LqSegment *get_segment(const LqMeasuredPath *route, const Stretch *stretch) {
    return &route->spline.segments[stretch->segment];
}

static void add_stretches(LqMeasuredPath *route, Stretch stretch, guint splits) {
    const LqSegment *segment = get_segment(route, &stretch);
    Stretch first = stretch, second = stretch;
    first.to = second.from = (stretch.from + stretch.to) / 2;
    first.length = lq_segment_measure(segment, first.from, first.to);
    second.length = lq_segment_measure(segment, second.from, second.to);
    double error = fabs(first.length + second.length - stretch.length);
    double cosine = lq_vec3_dot(lq_segment_get_tangent(segment, stretch.from),
                                lq_segment_get_tangent(segment, stretch.to));
    gboolean is_sure = error <= LENGTH_TOLERANCE * stretch.length && cosine >= STRAIGHT_COSINE;
    if (splits < MAX_SPLITS && (splits < MIN_SPLITS || !is_sure)) {
        add_stretches(route, first, splits + 1);
        add_stretches(route, second, splits + 1);
        return;
    }
    stretch.distance = route->length;
    route->length += stretch.length;
    route->error += error + DBL_EPSILON * route->length;
    g_array_append_val(route->stretches, stretch);
}

static LqVec3 reflect(LqVec3 v, LqVec3 normal) {
    double squared = lq_vec3_dot(normal, normal);
    return squared > 0 ? lq_vec3_sub(v, lq_vec3_scale(normal, 2 * lq_vec3_dot(normal, v) / squared))
                       : v;
}

/* The double reflection of Wang, Jüttler, Zheng and Liu (2008): carries `up` along `step` from one
 * heading to the next with the least twist. With the heading as its step, it turns a corner. */
static LqVec3 carry(LqVec3 up, LqVec3 heading, LqVec3 step, LqVec3 next_heading) {
    if (lq_vec3_dot(step, step) == 0)
        step = heading;
    return reflect(reflect(up, step), lq_vec3_sub(next_heading, reflect(heading, step)));
}

static LqVec3 carry_within(const LqMeasuredPath *route, const Stretch *stretch, double u) {
    const LqSegment *segment = get_segment(route, stretch);
    LqVec3 heading = lq_segment_get_tangent(segment, stretch->from);
    /* Over a very short step the chord is mostly rounding, and the heading stands for it. */
    LqVec3 step = u - stretch->from < 1e-7
                      ? heading
                      : lq_vec3_sub(lq_segment_get_offset(segment, u),
                                    lq_segment_get_offset(segment, stretch->from));
    return carry(stretch->up, heading, step, lq_segment_get_tangent(segment, u));
}

static LqVec3 carry_across(const LqMeasuredPath *route, const Stretch *stretch,
                           const Stretch *next) {
    LqVec3 heading = lq_segment_get_tangent(get_segment(route, stretch), stretch->to);
    return carry(carry_within(route, stretch, stretch->to), heading, heading,
                 lq_segment_get_tangent(get_segment(route, next), next->from));
}

static void transport_frames(LqMeasuredPath *route) {
    Stretch *first = (Stretch *)route->stretches->data, *last = first + route->stretches->len - 1;
    LqVec3 heading = lq_segment_get_tangent(get_segment(route, first), 0), sky = {0, 1, 0};
    first->up = lq_quat_rotate(lq_quat_look(heading, sky), sky);
    for (Stretch *stretch = first; stretch < last; stretch++)
        stretch[1].up = carry_across(route, stretch, stretch + 1);
    if (route->spline.closed) {
        LqVec3 arrived = carry_across(route, last, first);
        route->twist = atan2(lq_vec3_dot(lq_vec3_cross(arrived, first->up), heading),
                             lq_vec3_dot(arrived, first->up));
    }
}

static void add_hazard(LqMeasuredPath *route, LqSingularity kind, double low, double high) {
    g_array_append_vals(route->hazards, &(Hazard){kind, {low, high}}, 1);
}

static void find_verticals(LqMeasuredPath *route, const Stretch *stretch) {
    LqInterval at;
    const LqSegment *segment = get_segment(route, stretch);
    if (lq_segment_find_vertical(segment, (LqInterval){stretch->from, stretch->to}, &at))
        add_hazard(route, LQ_SINGULARITY_VERTICAL,
                   stretch->distance + lq_segment_measure(segment, stretch->from, at.low),
                   stretch->distance + lq_segment_measure(segment, stretch->from, at.high));
}

LqMeasuredPath *lq_measured_path_new(const LqPath *path) {
    LqMeasuredPath *route = g_new(LqMeasuredPath, 1);
    *route = (LqMeasuredPath){lq_spline_new(path), g_array_new(FALSE, FALSE, sizeof(Stretch)),
                              g_array_new(FALSE, FALSE, sizeof(Hazard))};
    for (guint i = 0; i < route->spline.count; i++) {
        const LqSegment *segment = &route->spline.segments[i];
        if (segment->starts_at_cusp)
            add_hazard(route, LQ_SINGULARITY_CUSP, route->length, route->length);
        add_stretches(route, (Stretch){i, 0, 1, .length = lq_segment_measure(segment, 0, 1)},
                      path->type == LQ_PATH_POLYLINE ? MAX_SPLITS : 0);
    }
    for (guint i = 0; i < route->stretches->len; i++)
        find_verticals(route, &g_array_index(route->stretches, Stretch, i));
    if (route->length > 0)
        transport_frames(route);
    else
        add_hazard(route, LQ_SINGULARITY_CUSP, 0, 0);
    return route;
}

void lq_measured_path_free(LqMeasuredPath *route) {
    g_free(route->spline.segments);
    g_array_unref(route->stretches);
    g_array_unref(route->hazards);
    g_free(route);
}

double lq_measured_path_get_length(const LqMeasuredPath *route) {
    return route->length;
}

double lq_measured_path_get_error(const LqMeasuredPath *route) {
    return route->error;
}

gsize lq_measured_path_count_bytes(const LqMeasuredPath *route) {
    return sizeof *route + route->spline.count * sizeof(LqSegment) +
           route->stretches->len * sizeof(Stretch) + route->hazards->len * sizeof(Hazard);
}

guint lq_measured_path_count_repeated_points(const LqMeasuredPath *route) {
    return route->spline.repeated_points;
}

static double confine(const LqMeasuredPath *route, double distance) {
    if (route->spline.closed)
        distance -= floor(distance / route->length) * route->length;
    return CLAMP(distance, 0, route->length);
}

static const Stretch *find_stretch(const LqMeasuredPath *route, double distance) {
    const Stretch *stretch = (const Stretch *)route->stretches->data;
    for (guint left = route->stretches->len; left > 1; left -= left / 2)
        stretch += stretch[left / 2].distance <= distance ? left / 2 : 0;
    return stretch;
}

/* Newton's method on the same measure that gave the stretch its length. */
static double find_parameter(const LqMeasuredPath *route, const Stretch *stretch, double distance) {
    const LqSegment *segment = get_segment(route, stretch);
    double wanted = distance - stretch->distance;
    if (wanted <= 0 || wanted >= stretch->length)
        return wanted <= 0 ? stretch->from : stretch->to;
    double u = lq_lerp(stretch->from, stretch->to, wanted / stretch->length);
    for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
        double excess = lq_segment_measure(segment, stretch->from, u) - wanted;
        double speed = lq_segment_get_speed(segment, u);
        if (fabs(excess) <= 1e-14 * stretch->length || speed == 0)
            break;
        u = CLAMP(u - excess / speed, stretch->from, stretch->to);
    }
    return u;
}

LqVec3 lq_measured_path_get_position(const LqMeasuredPath *route, double distance) {
    if (route->length == 0 || (!route->spline.closed && distance >= route->length))
        return route->spline.last_point;
    distance = confine(route, distance);
    const Stretch *stretch = find_stretch(route, distance);
    const LqSegment *segment = get_segment(route, stretch);
    return lq_vec3_add(segment->start,
                       lq_segment_get_offset(segment, find_parameter(route, stretch, distance)));
}

LqQuat lq_measured_path_get_rotation(const LqMeasuredPath *route, double distance, LqRailUp up) {
    if (route->length == 0)
        return LQ_QUAT_IDENTITY;
    distance = confine(route, distance);
    const Stretch *stretch = find_stretch(route, distance);
    double u = find_parameter(route, stretch, distance);
    LqVec3 heading = lq_segment_get_tangent(get_segment(route, stretch), u);
    if (up == LQ_UP_LEVEL)
        return lq_quat_look(heading, (LqVec3){0, 1, 0});
    return lq_quat_multiply(
        lq_quat_from_axis_angle(heading, route->twist * distance / route->length),
        lq_quat_look(heading, carry_within(route, stretch, u)));
}

double lq_measured_path_find_point(const LqMeasuredPath *route, LqVec3 point, double after) {
    for (guint i = 0; i < route->stretches->len; i++) {
        const Stretch *stretch = &g_array_index(route->stretches, Stretch, i);
        if (stretch->from == 0 && stretch->distance >= after &&
            lq_vec3_distance(get_segment(route, stretch)->start, point) < LQ_SAME_POINT)
            return stretch->distance;
    }
    return route->length;
}

gboolean lq_measured_path_find_singularity(const LqMeasuredPath *route, LqSingularity hazard,
                                           double low, double high, double *distance) {
    for (guint i = 0; i < route->hazards->len; i++) {
        const Hazard *each = &g_array_index(route->hazards, Hazard, i);
        /* On a closed path, the first lap on which it does not end before `low`. */
        double laps = route->spline.closed ? ceil((low - each->distances.high) / route->length) : 0;
        double shift = laps * route->length;
        if (each->kind == hazard && each->distances.high + shift >= low &&
            each->distances.low + shift <= high) {
            *distance = fmax(low, each->distances.low + shift);
            return TRUE;
        }
    }
    return FALSE;
}
