#include "math/vec.h"

/* How far from square the axes of a matrix may be and still count as a rotation and a scale.
 * Files hold matrices in binary32, often printed to six digits. */
#define SHEAR_TOLERANCE 1e-5

LqVec3 lq_vec3_normalize(LqVec3 v) {
    double length = lq_vec3_length(v);
    return length > 0 ? (LqVec3){v.x / length, v.y / length, v.z / length} : v;
}

LqQuat lq_quat_multiply(LqQuat a, LqQuat b) {
    return (LqQuat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

LqQuat lq_quat_normalize(LqQuat q) {
    double length = sqrt(lq_quat_dot(q, q));
    return length > 0 ? (LqQuat){q.x / length, q.y / length, q.z / length, q.w / length}
                      : LQ_QUAT_IDENTITY;
}

LqVec3 lq_quat_rotate(LqQuat q, LqVec3 v) {
    LqVec3 axis = {q.x, q.y, q.z};
    LqVec3 twice = lq_vec3_scale(lq_vec3_cross(axis, v), 2);
    return lq_vec3_add(v, lq_vec3_add(lq_vec3_scale(twice, q.w), lq_vec3_cross(axis, twice)));
}

LqQuat lq_quat_from_axis_angle(LqVec3 unit_axis, double radians) {
    LqVec3 v = lq_vec3_scale(unit_axis, sin(radians / 2));
    return (LqQuat){v.x, v.y, v.z, cos(radians / 2)};
}

LqVec3 lq_quat_to_rotation_vector(LqQuat q) {
    LqVec3 v = {q.x, q.y, q.z};
    return lq_vec3_scale(lq_vec3_normalize(v), 2 * atan2(lq_vec3_length(v), q.w));
}

double lq_quat_angle_between(LqQuat a, LqQuat b) {
    LqQuat turn = lq_quat_multiply(lq_quat_conjugate(a), b);
    return 2 * atan2(lq_vec3_length((LqVec3){turn.x, turn.y, turn.z}), fabs(turn.w));
}

LqQuat lq_quat_align(LqQuat a, LqQuat b) {
    double side = lq_quat_dot(a, b);
    if (side == 0) {
        LqQuat turn = lq_quat_multiply(lq_quat_conjugate(a), b);
        side = turn.x != 0 ? turn.x : turn.y != 0 ? turn.y : turn.z;
    }
    return side < 0 ? lq_quat_scale(b, -1) : b;
}

LqQuat lq_quat_slerp(LqQuat a, LqQuat b, double t) {
    b = lq_quat_align(a, b);
    /* The angle comes from the chord, since acos loses half its digits near zero. */
    LqQuat chord = {b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w};
    double angle = 2 * asin(sqrt(lq_quat_dot(chord, chord)) / 2);
    if (angle == 0 || t == 0)
        return a;
    double from = sin((1 - t) * angle) / sin(angle), to = sin(t * angle) / sin(angle);
    return (LqQuat){from * a.x + to * b.x, from * a.y + to * b.y, from * a.z + to * b.z,
                    from * a.w + to * b.w};
}

/* The axes are orthonormal. Each branch divides by the largest part, to keep its digits. */
static LqQuat quat_from_axes(LqVec3 x, LqVec3 y, LqVec3 z) {
    double trace = x.x + y.y + z.z;
    LqQuat q;
    if (trace > 0)
        q = (LqQuat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + trace};
    else if (x.x >= y.y && x.x >= z.z)
        q = (LqQuat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    else if (y.y >= z.z)
        q = (LqQuat){y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z, z.x - x.z};
    else
        q = (LqQuat){z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y, x.y - y.x};
    return lq_quat_normalize(q);
}

LqQuat lq_quat_look(LqVec3 forward, LqVec3 up) {
    LqVec3 back = lq_vec3_normalize(lq_vec3_scale(forward, -1));
    if (lq_vec3_length(back) == 0)
        return LQ_QUAT_IDENTITY;
    LqVec3 right = lq_vec3_cross(lq_vec3_normalize(up), back);
    if (lq_vec3_length(right) < 1e-12) {
        LqVec3 across = fabs(back.x) < 0.9 ? (LqVec3){1, 0, 0} : (LqVec3){0, 0, 1};
        right = lq_vec3_sub(across, lq_vec3_scale(back, lq_vec3_dot(across, back)));
    }
    right = lq_vec3_normalize(right);
    return quat_from_axes(right, lq_vec3_cross(back, right), back);
}

LqQuat lq_quat_roll_and_turn(LqQuat look, double roll, double heading) {
    LqQuat rolled = lq_quat_multiply(look, lq_quat_from_axis_angle((LqVec3){0, 0, 1}, roll));
    return heading == 0
               ? rolled
               : lq_quat_multiply(rolled, lq_quat_from_axis_angle((LqVec3){0, 1, 0}, heading));
}

LqQuat lq_quat_from_euler(LqVec3 angles) {
    LqQuat pitch = lq_quat_from_axis_angle((LqVec3){1, 0, 0}, angles.x);
    LqQuat yaw = lq_quat_from_axis_angle((LqVec3){0, 1, 0}, angles.y);
    LqQuat roll = lq_quat_from_axis_angle((LqVec3){0, 0, 1}, angles.z);
    return lq_quat_multiply(yaw, lq_quat_multiply(pitch, roll));
}

LqVec3 lq_quat_to_euler(LqQuat q) {
    LqVec3 right = lq_quat_rotate(q, (LqVec3){1, 0, 0});
    LqVec3 up = lq_quat_rotate(q, (LqVec3){0, 1, 0});
    LqVec3 back = lq_quat_rotate(q, (LqVec3){0, 0, 1});
    double level = hypot(back.x, back.z), pitch = atan2(-back.y, level);
    /* Straight up or down, yaw and roll are one turn: call it yaw. */
    if (level < 1e-9)
        return (LqVec3){pitch, atan2(-right.z, right.x), 0};
    return (LqVec3){pitch, atan2(back.x, back.z), atan2(right.y, up.y)};
}

static LqMat4 mat4_from_columns(LqVec3 x, LqVec3 y, LqVec3 z, LqVec3 t) {
    return (LqMat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1}};
}

LqMat4 lq_mat4_from_transform(const LqTransform *transform) {
    double x = transform->rotation.x, y = transform->rotation.y;
    double z = transform->rotation.z, w = transform->rotation.w;
    LqVec3 right = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    LqVec3 up = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
    LqVec3 back = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    LqVec3 scale = transform->scale;
    return mat4_from_columns(lq_vec3_scale(right, scale.x), lq_vec3_scale(up, scale.y),
                             lq_vec3_scale(back, scale.z), transform->translation);
}

LqVec3 lq_mat4_get_column(const LqMat4 *matrix, int column) {
    const double *first = &matrix->m[(gsize)column * 4];
    return (LqVec3){first[0], first[1], first[2]};
}

double lq_mat4_determinant(const LqMat4 *matrix) {
    return lq_vec3_dot(lq_mat4_get_column(matrix, 0),
                       lq_vec3_cross(lq_mat4_get_column(matrix, 1), lq_mat4_get_column(matrix, 2)));
}

gboolean lq_mat4_to_transform(const LqMat4 *matrix, LqTransform *out) {
    double determinant = lq_mat4_determinant(matrix);
    if (determinant == 0)
        return FALSE;
    LqVec3 x = lq_mat4_get_column(matrix, 0), y = lq_mat4_get_column(matrix, 1);
    LqVec3 z = lq_mat4_get_column(matrix, 2);
    LqVec3 scale = {copysign(lq_vec3_length(x), determinant), lq_vec3_length(y), lq_vec3_length(z)};
    x = lq_vec3_scale(x, 1 / scale.x);
    y = lq_vec3_scale(y, 1 / scale.y);
    z = lq_vec3_scale(z, 1 / scale.z);
    double shear =
        fmax(fabs(lq_vec3_dot(x, y)), fmax(fabs(lq_vec3_dot(y, z)), fabs(lq_vec3_dot(z, x))));
    if (!(shear <= SHEAR_TOLERANCE))
        return FALSE;
    *out = (LqTransform){lq_mat4_get_column(matrix, 3), quat_from_axes(x, y, z), scale};
    return TRUE;
}

LqVec3 lq_mat4_transform_direction(const LqMat4 *matrix, LqVec3 direction) {
    const double *m = matrix->m;
    return (LqVec3){m[0] * direction.x + m[4] * direction.y + m[8] * direction.z,
                    m[1] * direction.x + m[5] * direction.y + m[9] * direction.z,
                    m[2] * direction.x + m[6] * direction.y + m[10] * direction.z};
}

LqVec3 lq_mat4_transform_point(const LqMat4 *matrix, LqVec3 point) {
    return lq_vec3_add(lq_mat4_transform_direction(matrix, point), lq_mat4_get_column(matrix, 3));
}

gboolean lq_mat4_equal(const LqMat4 *a, const LqMat4 *b) {
    for (int i = 0; i < 16; i++)
        if (a->m[i] != b->m[i])
            return FALSE;
    return TRUE;
}

LqMat4 lq_mat4_multiply(const LqMat4 *a, const LqMat4 *b) {
    return mat4_from_columns(lq_mat4_transform_direction(a, lq_mat4_get_column(b, 0)),
                             lq_mat4_transform_direction(a, lq_mat4_get_column(b, 1)),
                             lq_mat4_transform_direction(a, lq_mat4_get_column(b, 2)),
                             lq_mat4_transform_point(a, lq_mat4_get_column(b, 3)));
}

gboolean lq_mat4_invert(const LqMat4 *matrix, LqMat4 *out) {
    double factor = 1 / lq_mat4_determinant(matrix);
    if (!isfinite(factor))
        return FALSE;
    LqVec3 x = lq_mat4_get_column(matrix, 0), y = lq_mat4_get_column(matrix, 1);
    LqVec3 z = lq_mat4_get_column(matrix, 2), t = lq_mat4_get_column(matrix, 3);
    LqVec3 a = lq_vec3_scale(lq_vec3_cross(y, z), factor);
    LqVec3 b = lq_vec3_scale(lq_vec3_cross(z, x), factor);
    LqVec3 c = lq_vec3_scale(lq_vec3_cross(x, y), factor);
    *out =
        mat4_from_columns((LqVec3){a.x, b.x, c.x}, (LqVec3){a.y, b.y, c.y}, (LqVec3){a.z, b.z, c.z},
                          (LqVec3){-lq_vec3_dot(a, t), -lq_vec3_dot(b, t), -lq_vec3_dot(c, t)});
    return TRUE;
}

LqQuat lq_mat4_get_rotation(const LqMat4 *matrix) {
    return lq_quat_look(lq_vec3_scale(lq_mat4_get_column(matrix, 2), -1),
                        lq_mat4_get_column(matrix, 1));
}

gboolean lq_box_is_empty(LqBox box) {
    return box.min.x > box.max.x;
}

LqVec3 lq_box_get_corner(LqBox box, int index) {
    return (LqVec3){(index & 1 ? box.max : box.min).x, (index & 2 ? box.max : box.min).y,
                    (index & 4 ? box.max : box.min).z};
}

LqBox lq_box_transform(LqBox box, const LqMat4 *matrix) {
    if (lq_box_is_empty(box))
        return box;
    LqBox around = LQ_BOX_EMPTY;
    for (int corner = 0; corner < 8; corner++)
        around =
            lq_box_include(around, lq_mat4_transform_point(matrix, lq_box_get_corner(box, corner)));
    return around;
}

LqVec3 lq_box_get_center(LqBox box) {
    return lq_vec3_lerp(box.min, box.max, 0.5);
}

double lq_box_get_radius(LqBox box) {
    return lq_box_is_empty(box) ? 0 : lq_vec3_distance(box.min, box.max) / 2;
}
