/* Binary64 geometry: right-handed, +Y up, forward is -Z. Pure functions on values. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
    double x, y, z;
} LqVec3;

typedef struct {
    double x, y, z, w;
} LqQuat;

/* Column order: m[12], m[13] and m[14] are the translation. Always affine. */
typedef struct {
    double m[16];
} LqMat4;

typedef struct {
    LqVec3 translation;
    LqQuat rotation;
    LqVec3 scale;
} LqTransform;

/* Empty while min exceeds max. */
typedef struct {
    LqVec3 min, max;
} LqBox;

#define LQ_QUAT_IDENTITY ((LqQuat){0, 0, 0, 1})
#define LQ_MAT4_IDENTITY ((LqMat4){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}})
#define LQ_TRANSFORM_IDENTITY ((LqTransform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
#define LQ_BOX_EMPTY ((LqBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline double lq_radians(double degrees) {
    return degrees / 180 * G_PI;
}

static inline double lq_degrees(double radians) {
    return radians * 180 / G_PI;
}

/* The least of 1, 2 and 5 times a power of ten that is at least `least`. */
static inline double lq_round_step_up(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* Exact at t = 0, and wherever a equals b. */
static inline double lq_lerp(double a, double b, double t) {
    return a + (b - a) * t;
}

static inline LqVec3 lq_vec3_add(LqVec3 a, LqVec3 b) {
    return (LqVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline LqVec3 lq_vec3_sub(LqVec3 a, LqVec3 b) {
    return (LqVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline LqVec3 lq_vec3_scale(LqVec3 v, double factor) {
    return (LqVec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline double lq_vec3_dot(LqVec3 a, LqVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline LqVec3 lq_vec3_cross(LqVec3 a, LqVec3 b) {
    return (LqVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double lq_vec3_length(LqVec3 v) {
    return sqrt(lq_vec3_dot(v, v));
}

static inline double lq_vec3_distance(LqVec3 a, LqVec3 b) {
    return lq_vec3_length(lq_vec3_sub(a, b));
}

static inline LqVec3 lq_vec3_lerp(LqVec3 a, LqVec3 b, double t) {
    return (LqVec3){lq_lerp(a.x, b.x, t), lq_lerp(a.y, b.y, t), lq_lerp(a.z, b.z, t)};
}

/* The zero vector stays zero. */
LqVec3 lq_vec3_normalize(LqVec3 v);

static inline double lq_quat_dot(LqQuat a, LqQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline LqQuat lq_quat_conjugate(LqQuat q) {
    return (LqQuat){-q.x, -q.y, -q.z, q.w};
}

static inline LqQuat lq_quat_scale(LqQuat q, double factor) {
    return (LqQuat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

/* b first, then a. */
LqQuat lq_quat_multiply(LqQuat a, LqQuat b);
LqQuat lq_quat_normalize(LqQuat q);
LqVec3 lq_quat_rotate(LqQuat q, LqVec3 v);
LqQuat lq_quat_from_axis_angle(LqVec3 unit_axis, double radians);
/* Axis times angle, the long way where w is negative. */
LqVec3 lq_quat_to_rotation_vector(LqQuat q);
/* The turn from a to b, 0 to pi. */
double lq_quat_angle_between(LqQuat a, LqQuat b);
/* b or -b: whichever is the short way from a, with the manual's rule for an exact half turn. */
LqQuat lq_quat_align(LqQuat a, LqQuat b);
/* The short way, at constant speed. */
LqQuat lq_quat_slerp(LqQuat a, LqQuat b, double t);
/* Turns -Z to `forward` and +Y towards `up`. Where they are parallel, the top of the view is
 * where it would be had the view pitched there from -Z. */
LqQuat lq_quat_look(LqVec3 forward, LqVec3 up);
/* Such a rotation, rolled about its line of sight and then turned about its own +Y. */
LqQuat lq_quat_roll_and_turn(LqQuat look, double roll, double heading);
/* Angles are x = pitch, y = yaw, z = roll, applied as roll, then pitch, then yaw. */
LqQuat lq_quat_from_euler(LqVec3 angles);
LqVec3 lq_quat_to_euler(LqQuat q);

LqMat4 lq_mat4_from_transform(const LqTransform *transform);
/* FALSE where the matrix has shear or a zero scale. A mirror becomes a negative x scale. */
gboolean lq_mat4_to_transform(const LqMat4 *matrix, LqTransform *out);
gboolean lq_mat4_equal(const LqMat4 *a, const LqMat4 *b);
/* b first, then a. */
LqMat4 lq_mat4_multiply(const LqMat4 *a, const LqMat4 *b);
/* FALSE where the matrix is singular. */
gboolean lq_mat4_invert(const LqMat4 *matrix, LqMat4 *out);
double lq_mat4_determinant(const LqMat4 *matrix);
LqVec3 lq_mat4_transform_point(const LqMat4 *matrix, LqVec3 point);
LqVec3 lq_mat4_transform_direction(const LqMat4 *matrix, LqVec3 direction);
/* Columns 0 to 2 are the axes, 3 the translation. */
LqVec3 lq_mat4_get_column(const LqMat4 *matrix, int column);
/* The rigid rotation with the matrix's forward direction and, as nearly as can be, its up. */
LqQuat lq_mat4_get_rotation(const LqMat4 *matrix);

gboolean lq_box_is_empty(LqBox box);

static inline LqBox lq_box_union(LqBox a, LqBox b) {
    return (LqBox){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                   {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
}

static inline LqBox lq_box_include(LqBox box, LqVec3 point) {
    return lq_box_union(box, (LqBox){point, point});
}

/* The box around the transformed box. */
LqBox lq_box_transform(LqBox box, const LqMat4 *matrix);
/* Bits 0, 1 and 2 of `index` choose the maximum in x, y and z. */
LqVec3 lq_box_get_corner(LqBox box, int index);
LqVec3 lq_box_get_center(LqBox box);
/* Half the diagonal. */
double lq_box_get_radius(LqBox box);
