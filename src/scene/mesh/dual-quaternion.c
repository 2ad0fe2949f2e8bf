#include "dual-quaternion.h"

/* Newton's method needs no more, once each step is scaled to a determinant of 1. */
#define POLAR_STEPS 8

/* The rotation of the polar decomposition. A mirror stays in the stretch. */
static LqQuat find_rotation(LqMat4 matrix) {
    LqMat4 inverse;
    for (int step = 0; step < POLAR_STEPS && lq_mat4_invert(&matrix, &inverse); step++) {
        double size = cbrt(lq_mat4_determinant(&matrix));
        for (int column = 0; column < 3; column++)
            for (int row = 0; row < 3; row++)
                matrix.m[4 * column + row] =
                    (matrix.m[4 * column + row] / size + inverse.m[4 * row + column] * size) / 2;
    }
    return lq_mat4_get_rotation(&matrix);
}

LqDualJoint lq_dual_joint_from_matrix(const LqMat4 *matrix) {
    LqQuat real = find_rotation(*matrix);
    LqVec3 half = lq_vec3_scale(lq_mat4_get_column(matrix, 3), 0.5);
    LqMat4 back = lq_mat4_from_transform(&(LqTransform){{0}, lq_quat_conjugate(real), {1, 1, 1}});
    LqMat4 stretch = lq_mat4_multiply(&back, matrix);
    stretch.m[12] = stretch.m[13] = stretch.m[14] = 0;
    return (LqDualJoint){real, lq_quat_multiply((LqQuat){half.x, half.y, half.z, 0}, real),
                         stretch};
}

static LqQuat add_scaled(LqQuat sum, LqQuat q, double weight) {
    return (LqQuat){sum.x + q.x * weight, sum.y + q.y * weight, sum.z + q.z * weight,
                    sum.w + q.w * weight};
}

/* Each joint takes the sign that turns the short way, so the sum never shrinks to zero. */
void lq_dual_joint_add(LqDualJoint *sum, const LqDualJoint *joint, double weight) {
    double signed_weight = lq_quat_dot(sum->real, joint->real) < 0 ? -weight : weight;
    sum->real = add_scaled(sum->real, joint->real, signed_weight);
    sum->dual = add_scaled(sum->dual, joint->dual, signed_weight);
    for (int part = 0; part < 16; part++)
        sum->stretch.m[part] += weight * joint->stretch.m[part];
}

LqMat4 lq_dual_joint_to_matrix(const LqDualJoint *sum) {
    LqQuat move = lq_quat_scale(lq_quat_multiply(sum->dual, lq_quat_conjugate(sum->real)),
                                2 / lq_quat_dot(sum->real, sum->real));
    LqMat4 rigid = lq_mat4_from_transform(
        &(LqTransform){{move.x, move.y, move.z}, lq_quat_normalize(sum->real), {1, 1, 1}});
    return lq_mat4_multiply(&rigid, &sum->stretch);
}
