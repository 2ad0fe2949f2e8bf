#include "gizmo.h"

/* In the widget's units. */
#define PICK_RADIUS 8
#define CENTER_RADIUS 9
#define OUTER_RING_RADIUS (LQ_GIZMO_SIZE + 14)

/* Sines of the angles to the line of sight below which a handle cannot be dragged. */
#define FLATTEST_AXIS 0.15
#define FLATTEST_PLANE 0.25

static const LqVec3 unit_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static LqVec3 get_own_axis(const LqGizmo *gizmo, guint axis) {
    return lq_mat4_transform_direction(
        &gizmo->parent,
        lq_quat_rotate(lq_quat_normalize(gizmo->local.rotation), unit_axes[axis % 3]));
}

static LqVec3 get_axis(const LqGizmo *gizmo, guint axis, gboolean local_axes) {
    if (!local_axes && gizmo->tool != LQ_TOOL_SCALE)
        return unit_axes[axis];
    /* A ring lies in the plane of the other two axes, which shear tilts away from the third. */
    if (gizmo->tool == LQ_TOOL_ROTATE)
        return lq_vec3_normalize(
            lq_vec3_cross(get_own_axis(gizmo, axis + 1), get_own_axis(gizmo, axis + 2)));
    return lq_vec3_normalize(get_own_axis(gizmo, axis));
}

gboolean lq_gizmo_init(LqGizmo *gizmo, LqTool tool, gboolean local_axes, const LqScreen *screen,
                       const LqMat4 *parent, const LqTransform *local) {
    *gizmo = (LqGizmo){.tool = tool, .screen = *screen, .parent = *parent, .local = *local};
    gizmo->origin = lq_mat4_transform_point(parent, local->translation);
    gizmo->size = LQ_GIZMO_SIZE *
                  lq_screen_get_pixel_size(screen, lq_screen_get_depth(screen, gizmo->origin));
    for (guint axis = 0; axis < 3; axis++)
        gizmo->axes[axis] = get_axis(gizmo, axis, local_axes);
    return lq_mat4_invert(parent, &gizmo->from_world) &&
           lq_screen_project(screen, gizmo->origin, &gizmo->center);
}

static LqVec3 get_view_direction(const LqGizmo *gizmo) {
    return lq_screen_get_direction(&gizmo->screen, gizmo->origin);
}

static LqVec3 mix(LqVec3 a, double of_a, LqVec3 b, double of_b) {
    return lq_vec3_add(lq_vec3_scale(a, of_a), lq_vec3_scale(b, of_b));
}

/* `offset` is in lengths of an axis. */
static LqPoint locate(const LqGizmo *gizmo, LqVec3 offset) {
    LqPoint point = gizmo->center;
    lq_screen_project(&gizmo->screen, mix(gizmo->origin, 1, offset, gizmo->size), &point);
    return point;
}

static LqVec3 get_plane_normal(const LqGizmo *gizmo, LqGizmoHandle handle) {
    if (handle == LQ_HANDLE_FREE)
        return lq_view_get_forward(&gizmo->screen.view);
    return lq_vec3_normalize(
        lq_vec3_cross(gizmo->axes[(handle + 1) % 3], gizmo->axes[(handle + 2) % 3]));
}

static LqHandleShape shape_axis(const LqGizmo *gizmo, LqVec3 axis) {
    if (lq_vec3_length(lq_vec3_cross(axis, get_view_direction(gizmo))) < FLATTEST_AXIS)
        return (LqHandleShape){0};
    return (LqHandleShape){{locate(gizmo, lq_vec3_scale(axis, 0.2)), locate(gizmo, axis)}, 2};
}

static LqHandleShape shape_plane(const LqGizmo *gizmo, LqGizmoHandle handle) {
    if (fabs(lq_vec3_dot(get_plane_normal(gizmo, handle), get_view_direction(gizmo))) <
        FLATTEST_PLANE)
        return (LqHandleShape){0};
    static const double corners[][2] = {{.3, .3}, {.55, .3}, {.55, .55}, {.3, .55}, {.3, .3}};
    LqHandleShape shape = {.count = G_N_ELEMENTS(corners), .is_solid = TRUE};
    for (guint i = 0; i < shape.count; i++)
        shape.points[i] = locate(gizmo, mix(gizmo->axes[(handle + 1) % 3], corners[i][0],
                                            gizmo->axes[(handle + 2) % 3], corners[i][1]));
    return shape;
}

/* The direction in a ring's plane that points most nearly at the viewer. */
static LqVec3 get_ring_front(const LqGizmo *gizmo, LqVec3 axis) {
    LqVec3 front = lq_vec3_cross(axis, lq_vec3_cross(axis, get_view_direction(gizmo)));
    if (lq_vec3_length(front) < 1e-6)
        front = lq_vec3_cross(axis, unit_axes[fabs(axis.x) < 0.9 ? 0 : 1]);
    return lq_vec3_normalize(front);
}

/* The near half, which grows to the whole ring as that comes to face the viewer. */
static LqHandleShape shape_ring(const LqGizmo *gizmo, LqVec3 axis) {
    LqVec3 front = get_ring_front(gizmo, axis), side = lq_vec3_cross(axis, front);
    double facing = fabs(lq_vec3_dot(axis, get_view_direction(gizmo)));
    double sweep = G_PI * CLAMP(1 + (facing - 0.85) * 10, 1.05, 2);
    LqHandleShape shape = {.count = LQ_HANDLE_MAX_POINTS};
    for (guint i = 0; i < shape.count; i++) {
        double angle = sweep * ((double)i / (shape.count - 1) - 0.5);
        shape.points[i] = locate(gizmo, mix(front, cos(angle), side, sin(angle)));
    }
    return shape;
}

static LqHandleShape shape_circle(LqPoint center, double radius, gboolean is_solid) {
    LqHandleShape shape = {.count = LQ_HANDLE_MAX_POINTS, .is_solid = is_solid};
    for (guint i = 0; i < shape.count; i++) {
        double angle = 2 * G_PI * i / (shape.count - 1);
        shape.points[i] = (LqPoint){center.x + radius * cos(angle), center.y + radius * sin(angle)};
    }
    return shape;
}

LqHandleShape lq_gizmo_get_shape(const LqGizmo *gizmo, LqGizmoHandle handle) {
    gboolean turns = gizmo->tool == LQ_TOOL_ROTATE;
    if (handle == LQ_HANDLE_FREE)
        return shape_circle(gizmo->center, turns ? OUTER_RING_RADIUS : CENTER_RADIUS, !turns);
    if (handle <= LQ_HANDLE_Z)
        return (turns ? shape_ring : shape_axis)(gizmo, gizmo->axes[handle]);
    return gizmo->tool == LQ_TOOL_MOVE ? shape_plane(gizmo, handle) : (LqHandleShape){0};
}

static double measure_distance(const LqHandleShape *shape, LqPoint point) {
    double nearest = INFINITY;
    gboolean inside = FALSE;
    for (guint i = 1; i < shape->count; i++) {
        LqPoint a = shape->points[i - 1], b = shape->points[i];
        nearest = fmin(nearest, lq_point_distance_to_segment(point, a, b));
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < lq_lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y)))
            inside = !inside;
    }
    return shape->is_solid && inside ? 0 : nearest;
}

LqGizmoHandle lq_gizmo_find_handle(const LqGizmo *gizmo, LqPoint point) {
    LqGizmoHandle found = LQ_HANDLE_NONE;
    double nearest = PICK_RADIUS;
    for (LqGizmoHandle handle = 0; handle < LQ_HANDLE_NONE; handle++) {
        LqHandleShape shape = lq_gizmo_get_shape(gizmo, handle);
        double distance = measure_distance(&shape, point);
        if (distance <= nearest) {
            nearest = distance;
            found = handle;
        }
    }
    return found;
}

static double round_to(double value, double step) {
    return round(value / step) * step;
}

/* Metres along an axis, of the point on it that is drawn nearest to the pointer. */
static gboolean follow_axis(const LqGizmo *gizmo, LqVec3 axis, LqPoint pointer, double *metres) {
    LqPoint tip = locate(gizmo, lq_vec3_scale(axis, 0.2));
    LqPoint foot = lq_point_lerp(gizmo->center, tip, lq_point_locate(pointer, gizmo->center, tip));
    return lq_ray_approach_line(lq_screen_get_ray(&gizmo->screen, foot), gizmo->origin, axis,
                                metres);
}

/* From the origin to the pointer, in a plane through the origin. */
static gboolean follow_plane(const LqGizmo *gizmo, LqVec3 normal, LqPoint pointer, LqVec3 *arm) {
    if (!lq_ray_intersect_plane(lq_screen_get_ray(&gizmo->screen, pointer), gizmo->origin, normal,
                                arm))
        return FALSE;
    *arm = lq_vec3_sub(*arm, gizmo->origin);
    return TRUE;
}

/* Rounds how far an offset goes along each of the three axes, which need not be square. */
static LqVec3 snap_offset(const LqGizmo *gizmo, LqVec3 offset) {
    double step = pow(10, floor(log10(gizmo->size / 1.5)));
    LqVec3 snapped = {0};
    for (LqGizmoHandle axis = 0; axis < 3; axis++) {
        LqVec3 normal = get_plane_normal(gizmo, axis);
        double metres = lq_vec3_dot(offset, normal) / lq_vec3_dot(gizmo->axes[axis], normal);
        snapped = mix(snapped, 1, gizmo->axes[axis], round_to(metres, step));
    }
    return snapped;
}

static gboolean find_offset(const LqGizmo *gizmo, LqGizmoHandle handle, LqPoint from, LqPoint to,
                            LqVec3 *offset) {
    if (handle <= LQ_HANDLE_Z) {
        double start = 0, end = 0;
        gboolean found = follow_axis(gizmo, gizmo->axes[handle], from, &start) &&
                         follow_axis(gizmo, gizmo->axes[handle], to, &end);
        *offset = lq_vec3_scale(gizmo->axes[handle], end - start);
        return found;
    }
    LqVec3 normal = get_plane_normal(gizmo, handle), start, end;
    if (!follow_plane(gizmo, normal, from, &start) || !follow_plane(gizmo, normal, to, &end))
        return FALSE;
    /* Rounding must not carry it out of the plane. */
    *offset = lq_vec3_sub(end, start);
    *offset = mix(*offset, 1, normal, -lq_vec3_dot(*offset, normal));
    return TRUE;
}

static gboolean move(const LqGizmo *gizmo, LqGizmoHandle handle, LqPoint from, LqPoint to,
                     gboolean snap, LqGizmoResult *out) {
    LqVec3 offset;
    if (!find_offset(gizmo, handle, from, to, &offset))
        return FALSE;
    if (snap)
        offset = snap_offset(gizmo, offset);
    out->local.translation = lq_vec3_add(gizmo->local.translation,
                                         lq_mat4_transform_direction(&gizmo->from_world, offset));
    out->amount =
        handle <= LQ_HANDLE_Z ? lq_vec3_dot(offset, gizmo->axes[handle]) : lq_vec3_length(offset);
    return TRUE;
}

/* A ring seen from its edge rolls under the pointer like a wheel. */
static LqVec3 roll_ring(const LqGizmo *gizmo, LqVec3 axis, LqVec3 front, LqPoint from, LqPoint to) {
    LqPoint side = locate(gizmo, lq_vec3_cross(axis, front));
    double angle =
        lq_point_locate(to, gizmo->center, side) - lq_point_locate(from, gizmo->center, side);
    return lq_quat_rotate(lq_quat_from_axis_angle(axis, angle), front);
}

/* A parent that scales unevenly allows no true turn in the World. The turn is made in the parent's
 * axes instead, so that the grabbed direction stays in the ring's plane and under the pointer. */
static gboolean rotate(const LqGizmo *gizmo, LqGizmoHandle handle, LqPoint from, LqPoint to,
                       gboolean snap, LqGizmoResult *out) {
    LqVec3 axis = handle == LQ_HANDLE_FREE ? lq_vec3_scale(get_view_direction(gizmo), -1)
                                           : gizmo->axes[handle];
    LqVec3 start, end;
    if (fabs(lq_vec3_dot(axis, get_view_direction(gizmo))) < FLATTEST_PLANE) {
        start = get_ring_front(gizmo, axis);
        end = roll_ring(gizmo, axis, start, from, to);
    } else if (!follow_plane(gizmo, axis, from, &start) || !follow_plane(gizmo, axis, to, &end))
        return FALSE;
    LqVec3 local_axis = lq_vec3_normalize((LqVec3){
        lq_vec3_dot(lq_mat4_get_column(&gizmo->parent, 0), axis),
        lq_vec3_dot(lq_mat4_get_column(&gizmo->parent, 1), axis),
        lq_vec3_dot(lq_mat4_get_column(&gizmo->parent, 2), axis),
    });
    start = lq_mat4_transform_direction(&gizmo->from_world, start);
    end = lq_mat4_transform_direction(&gizmo->from_world, end);
    double angle =
        atan2(lq_vec3_dot(lq_vec3_cross(start, end), local_axis), lq_vec3_dot(start, end));
    out->amount = snap ? round_to(angle, G_PI / 12) : angle;
    out->local.rotation = lq_quat_normalize(
        lq_quat_multiply(lq_quat_from_axis_angle(local_axis, out->amount), gizmo->local.rotation));
    return TRUE;
}

static gboolean scale(const LqGizmo *gizmo, LqGizmoHandle handle, LqPoint from, LqPoint to,
                      gboolean snap, LqGizmoResult *out) {
    double factor = exp2((to.x - from.x + from.y - to.y) / LQ_GIZMO_SIZE);
    if (handle != LQ_HANDLE_FREE) {
        double start = 0, end = 0;
        if (!follow_axis(gizmo, gizmo->axes[handle], from, &start) ||
            !follow_axis(gizmo, gizmo->axes[handle], to, &end) || start <= 0)
            return FALSE;
        factor = end / start;
    }
    /* A scale never reaches zero, or changes its sign. */
    out->amount = snap ? fmax(round_to(factor, 0.1), 0.1) : fmax(factor, 0.01);
    out->local.scale.x *= handle == LQ_HANDLE_X || handle == LQ_HANDLE_FREE ? out->amount : 1;
    out->local.scale.y *= handle == LQ_HANDLE_Y || handle == LQ_HANDLE_FREE ? out->amount : 1;
    out->local.scale.z *= handle == LQ_HANDLE_Z || handle == LQ_HANDLE_FREE ? out->amount : 1;
    return TRUE;
}

gboolean lq_gizmo_drag(const LqGizmo *gizmo, LqGizmoHandle handle, LqPoint from, LqPoint to,
                       gboolean snap, LqGizmoResult *out) {
    out->local = gizmo->local;
    switch (gizmo->tool) {
    case LQ_TOOL_MOVE:
        return move(gizmo, handle, from, to, snap, out);
    case LQ_TOOL_ROTATE:
        return rotate(gizmo, handle, from, to, snap, out);
    default:
        return scale(gizmo, handle, from, to, snap, out);
    }
}
