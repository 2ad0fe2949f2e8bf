#include "eval/path/measured-path.h"

#include "eval/curve/cubic.h"
#include "eval/path/spline.h"

#include <float.h>

/* An arc is split until its length is this accurate, and it turns by less than about 6 degrees. */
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
} Arc;

typedef struct {
    LqSingularity kind;
    LqInterval distances;
} Singularity;

struct LqMeasuredPath {
    LqSpline spline;
    GArray *arcs, *singularities;
    double length, error;
    double twist; /* what a closed path's transported frame must roll by to meet itself */
};

static const LqSegment *get_segment(const LqMeasuredPath *self, const Arc *arc) {
    return &self->spline.segments[arc->segment];
}

static void add_arcs(LqMeasuredPath *self, Arc arc, guint splits) {
    const LqSegment *segment = get_segment(self, &arc);
    Arc first = arc, second = arc;
    first.to = second.from = (arc.from + arc.to) / 2;
    first.length = lq_segment_measure(segment, first.from, first.to);
    second.length = lq_segment_measure(segment, second.from, second.to);
    double error = fabs(first.length + second.length - arc.length);
    double cosine = lq_vec3_dot(lq_segment_get_tangent(segment, arc.from),
                                lq_segment_get_tangent(segment, arc.to));
    gboolean is_accurate = error <= LENGTH_TOLERANCE * arc.length && cosine >= STRAIGHT_COSINE;
    if (splits < MAX_SPLITS && (splits < MIN_SPLITS || !is_accurate)) {
        add_arcs(self, first, splits + 1);
        add_arcs(self, second, splits + 1);
        return;
    }
    arc.distance = self->length;
    self->length += arc.length;
    self->error += error + DBL_EPSILON * self->length;
    g_array_append_val(self->arcs, arc);
}

static LqVec3 reflect(LqVec3 v, LqVec3 normal) {
    double squared = lq_vec3_dot(normal, normal);
    return squared > 0 ? lq_vec3_sub(v, lq_vec3_scale(normal, 2 * lq_vec3_dot(normal, v) / squared))
                       : v;
}

/* The double reflection of Wang, Jüttler, Zheng and Liu (2008): carries `up` along `step` from one
 * tangent to the next with the least twist. With the tangent as its step, it turns a corner. */
static LqVec3 transport(LqVec3 up, LqVec3 tangent, LqVec3 step, LqVec3 next_tangent) {
    if (lq_vec3_dot(step, step) == 0)
        step = tangent;
    return reflect(reflect(up, step), lq_vec3_sub(next_tangent, reflect(tangent, step)));
}

static LqVec3 transport_within(const LqMeasuredPath *self, const Arc *arc, double u) {
    const LqSegment *segment = get_segment(self, arc);
    LqVec3 tangent = lq_segment_get_tangent(segment, arc->from);
    /* Over a very short step the chord is mostly rounding, and the tangent replaces it. */
    LqVec3 step = u - arc->from < 1e-7 ? tangent
                                       : lq_vec3_sub(lq_segment_get_offset(segment, u),
                                                     lq_segment_get_offset(segment, arc->from));
    return transport(arc->up, tangent, step, lq_segment_get_tangent(segment, u));
}

static LqVec3 transport_across(const LqMeasuredPath *self, const Arc *arc, const Arc *next) {
    LqVec3 tangent = lq_segment_get_tangent(get_segment(self, arc), arc->to);
    return transport(transport_within(self, arc, arc->to), tangent, tangent,
                     lq_segment_get_tangent(get_segment(self, next), next->from));
}

static void transport_frames(LqMeasuredPath *self) {
    Arc *first = (Arc *)self->arcs->data, *last = first + self->arcs->len - 1;
    LqVec3 tangent = lq_segment_get_tangent(get_segment(self, first), 0), world_up = {0, 1, 0};
    first->up = lq_quat_rotate(lq_quat_look(tangent, world_up), world_up);
    for (Arc *arc = first; arc < last; arc++)
        arc[1].up = transport_across(self, arc, arc + 1);
    if (self->spline.closed) {
        LqVec3 arrived = transport_across(self, last, first);
        self->twist = atan2(lq_vec3_dot(lq_vec3_cross(arrived, first->up), tangent),
                            lq_vec3_dot(arrived, first->up));
    }
}

static void add_singularity(LqMeasuredPath *self, LqSingularity kind, double low, double high) {
    g_array_append_vals(self->singularities, &(Singularity){kind, {low, high}}, 1);
}

static void find_verticals(LqMeasuredPath *self, const Arc *arc) {
    LqInterval at;
    const LqSegment *segment = get_segment(self, arc);
    if (lq_segment_find_vertical(segment, (LqInterval){arc->from, arc->to}, &at))
        add_singularity(self, LQ_SINGULARITY_VERTICAL,
                        arc->distance + lq_segment_measure(segment, arc->from, at.low),
                        arc->distance + lq_segment_measure(segment, arc->from, at.high));
}

LqMeasuredPath *lq_measured_path_new(const LqPath *path) {
    LqMeasuredPath *self = g_new(LqMeasuredPath, 1);
    *self = (LqMeasuredPath){lq_spline_new(path), g_array_new(FALSE, FALSE, sizeof(Arc)),
                             g_array_new(FALSE, FALSE, sizeof(Singularity))};
    for (guint i = 0; i < self->spline.count; i++) {
        const LqSegment *segment = &self->spline.segments[i];
        if (segment->starts_at_cusp)
            add_singularity(self, LQ_SINGULARITY_CUSP, self->length, self->length);
        add_arcs(self, (Arc){i, 0, 1, .length = lq_segment_measure(segment, 0, 1)},
                 path->type == LQ_PATH_POLYLINE ? MAX_SPLITS : 0);
    }
    LQ_EACH_IN_ARRAY (Arc, arc, self->arcs)
        find_verticals(self, arc);
    if (self->length > 0)
        transport_frames(self);
    else
        add_singularity(self, LQ_SINGULARITY_CUSP, 0, 0);
    return self;
}

void lq_measured_path_free(LqMeasuredPath *self) {
    g_free(self->spline.segments);
    g_array_unref(self->arcs);
    g_array_unref(self->singularities);
    g_free(self);
}

double lq_measured_path_get_length(const LqMeasuredPath *self) {
    return self->length;
}

double lq_measured_path_get_error(const LqMeasuredPath *self) {
    return self->error;
}

gsize lq_measured_path_count_bytes(const LqMeasuredPath *self) {
    return sizeof *self + self->spline.count * sizeof(LqSegment) + self->arcs->len * sizeof(Arc) +
           self->singularities->len * sizeof(Singularity);
}

guint lq_measured_path_count_repeated_points(const LqMeasuredPath *self) {
    return self->spline.repeated_points;
}

static double wrap_distance(const LqMeasuredPath *self, double distance) {
    if (self->spline.closed)
        distance -= floor(distance / self->length) * self->length;
    return CLAMP(distance, 0, self->length);
}

static const Arc *find_arc(const LqMeasuredPath *self, double distance) {
    const Arc *arc = (const Arc *)self->arcs->data;
    for (guint left = self->arcs->len; left > 1; left -= left / 2)
        arc += arc[left / 2].distance <= distance ? left / 2 : 0;
    return arc;
}

/* Newton's method on the same measure that gave the arc its length. */
static double find_parameter(const LqMeasuredPath *self, const Arc *arc, double distance) {
    const LqSegment *segment = get_segment(self, arc);
    double wanted = distance - arc->distance;
    if (wanted <= 0 || wanted >= arc->length)
        return wanted <= 0 ? arc->from : arc->to;
    double u = lq_lerp(arc->from, arc->to, wanted / arc->length);
    for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
        double excess = lq_segment_measure(segment, arc->from, u) - wanted;
        double speed = lq_segment_get_speed(segment, u);
        if (fabs(excess) <= 1e-14 * arc->length || speed == 0)
            break;
        u = CLAMP(u - excess / speed, arc->from, arc->to);
    }
    return u;
}

LqVec3 lq_measured_path_get_position(const LqMeasuredPath *self, double distance) {
    if (self->length == 0 || (!self->spline.closed && distance >= self->length))
        return self->spline.last_point;
    distance = wrap_distance(self, distance);
    const Arc *arc = find_arc(self, distance);
    const LqSegment *segment = get_segment(self, arc);
    return lq_vec3_add(segment->start,
                       lq_segment_get_offset(segment, find_parameter(self, arc, distance)));
}

LqQuat lq_measured_path_get_rotation(const LqMeasuredPath *self, double distance, LqRailUp up) {
    if (self->length == 0)
        return LQ_QUAT_IDENTITY;
    distance = wrap_distance(self, distance);
    const Arc *arc = find_arc(self, distance);
    double u = find_parameter(self, arc, distance);
    LqVec3 tangent = lq_segment_get_tangent(get_segment(self, arc), u);
    if (up == LQ_UP_LEVEL)
        return lq_quat_look(tangent, (LqVec3){0, 1, 0});
    return lq_quat_multiply(lq_quat_from_axis_angle(tangent, self->twist * distance / self->length),
                            lq_quat_look(tangent, transport_within(self, arc, u)));
}

double lq_measured_path_find_point(const LqMeasuredPath *self, LqVec3 point, double after) {
    LQ_EACH_IN_ARRAY (const Arc, arc, self->arcs)
        if (arc->from == 0 && arc->distance >= after &&
            lq_vec3_distance(get_segment(self, arc)->start, point) < LQ_SAME_POINT)
            return arc->distance;
    return self->length;
}

gboolean lq_measured_path_find_singularity(const LqMeasuredPath *self, LqSingularity kind,
                                           double low, double high, double *distance) {
    LQ_EACH_IN_ARRAY (const Singularity, each, self->singularities) {
        /* On a closed path, the first lap on which it does not end before `low`. */
        double laps = self->spline.closed ? ceil((low - each->distances.high) / self->length) : 0;
        double shift = laps * self->length;
        if (each->kind == kind && each->distances.high + shift >= low &&
            each->distances.low + shift <= high) {
            *distance = fmax(low, each->distances.low + shift);
            return TRUE;
        }
    }
    return FALSE;
}
