#include "camera/frustum.h"

LqAxes lq_axes_from_rotation(LqQuat rotation) {
    return (LqAxes){lq_quat_rotate(rotation, (LqVec3){1, 0, 0}),
                    lq_quat_rotate(rotation, (LqVec3){0, 1, 0}),
                    lq_quat_rotate(rotation, (LqVec3){0, 0, 1})};
}

LqVec3 lq_axes_measure(const LqAxes *axes, LqVec3 vector) {
    return (LqVec3){lq_vec3_dot(axes->right, vector), lq_vec3_dot(axes->up, vector),
                    lq_vec3_dot(axes->back, vector)};
}

LqVec3 lq_axes_combine(const LqAxes *axes, LqVec3 parts) {
    LqVec3 across =
        lq_vec3_add(lq_vec3_scale(axes->right, parts.x), lq_vec3_scale(axes->up, parts.y));
    return lq_vec3_add(across, lq_vec3_scale(axes->back, parts.z));
}

static LqVec3 absolute(LqVec3 v) {
    return (LqVec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static LqVec3 get_half_size(LqBox box) {
    return lq_vec3_scale(lq_vec3_sub(box.max, box.min), 0.5);
}

LqBox lq_axes_measure_box(const LqAxes *axes, LqBox box) {
    LqAxes spread = {absolute(axes->right), absolute(axes->up), absolute(axes->back)};
    LqVec3 center = lq_axes_measure(axes, lq_box_get_center(box));
    LqVec3 half = lq_axes_measure(&spread, get_half_size(box));
    return (LqBox){lq_vec3_sub(center, half), lq_vec3_add(center, half)};
}

LqBox lq_box_around(LqVec3 center, double radius) {
    LqVec3 half = {radius, radius, radius};
    return (LqBox){lq_vec3_sub(center, half), lq_vec3_add(center, half)};
}

LqBox lq_box_intersect(LqBox a, LqBox b) {
    LqBox both = {{MAX(a.min.x, b.min.x), MAX(a.min.y, b.min.y), MAX(a.min.z, b.min.z)},
                  {MIN(a.max.x, b.max.x), MIN(a.max.y, b.max.y), MIN(a.max.z, b.max.z)}};
    gboolean meet =
        both.min.x <= both.max.x && both.min.y <= both.max.y && both.min.z <= both.max.z;
    return meet ? both : LQ_BOX_EMPTY;
}

double lq_box_get_nearest_distance(LqBox box, LqVec3 point) {
    LqVec3 gap =
        lq_vec3_sub(absolute(lq_vec3_sub(point, lq_box_get_center(box))), get_half_size(box));
    return lq_vec3_length((LqVec3){MAX(gap.x, 0), MAX(gap.y, 0), MAX(gap.z, 0)});
}

LqPlane lq_plane_add(LqPlane a, LqPlane b, double factor) {
    return (LqPlane){lq_vec3_add(a.axis, lq_vec3_scale(b.axis, factor)),
                     a.offset + b.offset * factor};
}

static double evaluate(LqPlane plane, LqVec3 point) {
    return lq_vec3_dot(plane.axis, point) + plane.offset;
}

static gboolean vectors_equal(LqVec3 a, LqVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static gboolean planes_equal(LqPlane a, LqPlane b) {
    return vectors_equal(a.axis, b.axis) && a.offset == b.offset;
}

gboolean lq_frustum_equal(const LqFrustum *a, const LqFrustum *b) {
    return vectors_equal(a->origin, b->origin) && planes_equal(a->x, b->x) &&
           planes_equal(a->y, b->y) && planes_equal(a->z, b->z) && planes_equal(a->w, b->w) &&
           a->has_no_near == b->has_no_near;
}

gboolean lq_frustum_is_parallel(const LqFrustum *frustum) {
    return frustum->w.offset != 0;
}

enum { PLANE_FAR = 4, PLANE_NEAR, PLANE_COUNT };

/* The four sides come first. Each plane is positive on the inside. */
static LqPlane get_plane(const LqFrustum *frustum, int index) {
    if (index == PLANE_FAR)
        return frustum->z;
    LqPlane row = index == PLANE_NEAR ? frustum->z : index < 2 ? frustum->x : frustum->y;
    return lq_plane_add(frustum->w, row, index % 2 == 0 ? 1 : -1);
}

gboolean lq_frustum_sees(const LqFrustum *frustum, LqBox box) {
    if (lq_box_is_empty(box))
        return FALSE;
    LqVec3 center = lq_vec3_sub(lq_box_get_center(box), frustum->origin);
    LqVec3 half = get_half_size(box);
    for (int i = 0; i < (frustum->has_no_near ? PLANE_NEAR : PLANE_COUNT); i++) {
        LqPlane plane = get_plane(frustum, i);
        if (evaluate(plane, center) + lq_vec3_dot(absolute(plane.axis), half) < 0)
            return FALSE;
    }
    return TRUE;
}

gboolean lq_frustum_clip_segment(const LqFrustum *frustum, LqVec3 *a, LqVec3 *b) {
    double from = 0, to = 1;
    for (int i = 0; i < PLANE_COUNT; i++) {
        if (i == PLANE_FAR)
            continue;
        LqPlane plane = get_plane(frustum, i);
        double at_a = evaluate(plane, lq_vec3_sub(*a, frustum->origin));
        double at_b = evaluate(plane, lq_vec3_sub(*b, frustum->origin));
        if (at_a < 0 && at_b < 0)
            return FALSE;
        if (at_a < 0)
            from = fmax(from, at_a / (at_a - at_b));
        else if (at_b < 0)
            to = fmin(to, at_a / (at_a - at_b));
    }
    LqVec3 start = lq_vec3_lerp(*a, *b, from);
    *b = lq_vec3_lerp(*a, *b, to);
    *a = start;
    return from <= to;
}

LqBox lq_frustum_get_footprint(const LqFrustum *frustum, LqBox box) {
    LqBox footprint = LQ_BOX_EMPTY;
    if (!lq_frustum_sees(frustum, box))
        return footprint;
    for (int i = 0; i < 8; i++) {
        LqVec3 corner = lq_vec3_sub(lq_box_get_corner(box, i), frustum->origin);
        double w = evaluate(frustum->w, corner);
        if (w <= 0)
            return (LqBox){{-1, -1, 0}, {1, 1, 0}};
        double x = evaluate(frustum->x, corner) / w, y = evaluate(frustum->y, corner) / w;
        footprint = lq_box_include(footprint, (LqVec3){CLAMP(x, -1, 1), CLAMP(y, -1, 1), 0});
    }
    return footprint;
}

LqPlane lq_frustum_localize(const LqFrustum *frustum, LqPlane plane, const LqMat4 *matrix) {
    LqAxes columns = {lq_mat4_get_column(matrix, 0), lq_mat4_get_column(matrix, 1),
                      lq_mat4_get_column(matrix, 2)};
    LqVec3 place = lq_vec3_sub(lq_mat4_get_column(matrix, 3), frustum->origin);
    return (LqPlane){lq_axes_measure(&columns, plane.axis), evaluate(plane, place)};
}
