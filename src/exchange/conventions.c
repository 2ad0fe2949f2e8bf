#include "conventions.h"

/* Allows for numbers that were rounded to three decimals. */
#define ROUNDING_TOLERANCE 0.005
/* Allows for a quaternion that was rounded to two decimals. */
#define LENGTH_TOLERANCE 0.015
/* Below this cosine of the middle angle, the other two axes coincide. */
#define GIMBAL_LOCK 1e-8

const char *const lq_up_axis_names[5] = {"default", "y", "z", "-y"};
const char *const lq_rotation_order_names[8] = {"default", "xyz", "xzy", "yxz",
                                                "yzx",     "zxy", "zyx"};

LqSimilarity lq_similarity_new(LqUpAxis up, LqVec3 origin) {
    const LqMat4 y_to_z = {{1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1}};
    const LqMat4 y_to_minus_y = {{1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1}};
    const LqMat4 shift = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -origin.x, -origin.y, -origin.z, 1}};
    const LqMat4 *turn = up == LQ_AXIS_Z ? &y_to_z : up == LQ_AXIS_MINUS_Y ? &y_to_minus_y : NULL;
    return (LqSimilarity){turn ? lq_mat4_multiply(turn, &shift) : shift, 1};
}

LqUpAxis lq_up_axis_find(LqVec3 direction) {
    return direction.y > M_SQRT1_2    ? LQ_AXIS_Y
           : direction.z > M_SQRT1_2  ? LQ_AXIS_Z
           : direction.y < -M_SQRT1_2 ? LQ_AXIS_MINUS_Y
                                      : LQ_AXIS_DEFAULT;
}

LqUpAxis lq_similarity_find_source_up(const LqSimilarity *similarity) {
    LqMatrixRows rows = lq_matrix_rows_from_matrix(&similarity->rigid);
    return lq_up_axis_find((LqVec3){rows.at[2][0], rows.at[2][1], rows.at[2][2]});
}

void lq_similarity_set_source_up(LqSimilarity *similarity, LqUpAxis up) {
    LqSimilarity first = lq_similarity_new(up, (LqVec3){0});
    similarity->rigid = lq_mat4_multiply(&similarity->rigid, &first.rigid);
}

gboolean lq_similarity_is_identity(const LqSimilarity *similarity) {
    return lq_mat4_equal(&similarity->rigid, &LQ_MAT4_IDENTITY) && similarity->scale == 1;
}

LqVec3 lq_similarity_apply_to_point(const LqSimilarity *similarity, LqVec3 point) {
    return lq_vec3_scale(lq_mat4_transform_point(&similarity->rigid, point), similarity->scale);
}

LqView lq_similarity_apply(const LqSimilarity *similarity, const LqView *view) {
    return (LqView){lq_similarity_apply_to_point(similarity, view->translation),
                    lq_quat_multiply(lq_mat4_get_rotation(&similarity->rigid), view->rotation),
                    view->lens};
}

LqView lq_similarity_apply_inverse(const LqSimilarity *similarity, const LqView *view) {
    LqMat4 inverse = LQ_MAT4_IDENTITY;
    lq_mat4_invert(&similarity->rigid, &inverse);
    LqQuat undo = lq_quat_conjugate(lq_mat4_get_rotation(&similarity->rigid));
    return (LqView){
        lq_mat4_transform_point(&inverse, lq_vec3_scale(view->translation, 1 / similarity->scale)),
        lq_quat_multiply(undo, view->rotation), view->lens};
}

LqQuat lq_rotation_flip_opencv(LqQuat rotation) {
    LqQuat flipped = lq_quat_multiply(rotation, (LqQuat){1, 0, 0, 0});
    return lq_quat_scale(flipped, flipped.w < 0 ? -1 : 1);
}

gboolean lq_rotation_normalize(LqQuat *rotation, GError **error) {
    double length = sqrt(lq_quat_dot(*rotation, *rotation));
    if (!(fabs(length - 1) <= LENGTH_TOLERANCE))
        return lq_fail(error, LQ_ERROR_INVALID, _("the quaternion's length is %.4g, but must be 1"),
                       length);
    *rotation = lq_quat_normalize(*rotation);
    return TRUE;
}

/* 0 for x, 1 for y, 2 for z. */
static int get_axis(LqRotationOrder order, int step) {
    return lq_rotation_order_names[order == LQ_ORDER_DEFAULT ? LQ_ORDER_ZXY : order][step] - 'x';
}

static LqQuat rotate_about(int axis, double angle) {
    return lq_quat_from_axis_angle((LqVec3){axis == 0, axis == 1, axis == 2}, angle);
}

LqQuat lq_rotation_from_euler(LqVec3 angles, LqRotationOrder order) {
    const double about[3] = {angles.x, angles.y, angles.z};
    LqQuat rotation = LQ_QUAT_IDENTITY;
    for (int step = 0; step < 3; step++) {
        int axis = get_axis(order, step);
        rotation = lq_quat_multiply(rotate_about(axis, about[axis]), rotation);
    }
    return rotation;
}

static LqVec3 unwrap(const double *angles, LqVec3 near) {
    return (LqVec3){angles[0] + 2 * G_PI * round((near.x - angles[0]) / (2 * G_PI)),
                    angles[1] + 2 * G_PI * round((near.y - angles[1]) / (2 * G_PI)),
                    angles[2] + 2 * G_PI * round((near.z - angles[2]) / (2 * G_PI))};
}

LqVec3 lq_rotation_to_euler(LqQuat rotation, LqRotationOrder order, LqVec3 near) {
    int i = get_axis(order, 0), j = get_axis(order, 1), k = get_axis(order, 2);
    double sign = (i + 1) % 3 == j ? 1 : -1;
    LqMatrixRows m = lq_matrix_rows_from_view(&(LqView){.rotation = rotation});
    double cosine = hypot(m.at[i][i], m.at[j][i]), a[3], b[3];
    a[j] = atan2(-sign * m.at[k][i], cosine);
    a[i] = cosine > GIMBAL_LOCK ? atan2(sign * m.at[k][j], m.at[k][k])
                                : (double[]){near.x, near.y, near.z}[i];
    /* Take the last angle from what remains after the first, which also works in gimbal lock. */
    LqMatrixRows rest = lq_matrix_rows_from_view(
        &(LqView){.rotation = lq_quat_multiply(rotation, rotate_about(i, -a[i]))});
    a[k] = atan2(-sign * rest.at[i][j], rest.at[j][j]);
    b[i] = a[i] + G_PI;
    b[j] = G_PI - a[j];
    b[k] = a[k] + G_PI;
    LqVec3 one = unwrap(a, near), other = unwrap(b, near);
    return lq_vec3_distance(other, near) < lq_vec3_distance(one, near) - 1e-9 ? other : one;
}

LqMatrixRows lq_matrix_rows_from_matrix(const LqMat4 *matrix) {
    LqMatrixRows rows;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            rows.at[row][column] = matrix->m[column * 4 + row] + 0.0; /* no -0 */
    return rows;
}

LqMatrixRows lq_matrix_rows_from_view(const LqView *view) {
    LqMat4 matrix =
        lq_mat4_from_transform(&(LqTransform){view->translation, view->rotation, {1, 1, 1}});
    return lq_matrix_rows_from_matrix(&matrix);
}

static gboolean is_orthonormal(const LqMat4 *matrix, double scale) {
    for (int a = 0; a < 3; a++)
        for (int b = a; b < 3; b++) {
            double dot = lq_vec3_dot(lq_mat4_get_column(matrix, a), lq_mat4_get_column(matrix, b));
            if (!(fabs(dot / (scale * scale) - (a == b)) <= ROUNDING_TOLERANCE))
                return FALSE;
        }
    return TRUE;
}

gboolean lq_matrix_from_rows(const LqMatrixRows *rows, gboolean may_scale, LqMat4 *out,
                             GError **error) {
    const double *last = rows->at[3];
    if (fabs(last[0]) + fabs(last[1]) + fabs(last[2]) + fabs(last[3] - 1) > ROUNDING_TOLERANCE)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("the last row of the matrix is not 0, 0, 0, 1, as if it were written "
                         "column by column"));
    LqMat4 matrix = LQ_MAT4_IDENTITY;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            matrix.m[column * 4 + row] = rows->at[row][column];
    double determinant = lq_mat4_determinant(&matrix);
    if (determinant < 0)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("the matrix mirrors, as if its axes were left-handed"));
    if (!is_orthonormal(&matrix, may_scale ? cbrt(determinant) : 1))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("the matrix is not a rotation and a translation"));
    *out = matrix;
    return TRUE;
}

gboolean lq_view_set_rows(LqView *view, const LqMatrixRows *rows, GError **error) {
    LqMat4 matrix;
    if (!lq_matrix_from_rows(rows, TRUE, &matrix, error))
        return FALSE;
    view->translation = lq_mat4_get_column(&matrix, 3);
    view->rotation = lq_mat4_get_rotation(&matrix);
    return TRUE;
}
