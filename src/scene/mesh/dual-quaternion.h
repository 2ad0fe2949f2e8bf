/* Dual-quaternion skinning, which keeps a limb's volume where it bends or twists (Kavan et al.,
 * 2008). Pure functions on values. */
#pragma once

#include "math/vec.h"

/* A joint's matrix, as a stretch and then a rigid motion. {0} begins a weighted sum of them. */
typedef struct {
    LqQuat real, dual;
    LqMat4 stretch;
} LqDualJoint;

LqDualJoint lq_dual_joint_from_matrix(const LqMat4 *matrix);
void lq_dual_joint_add(LqDualJoint *sum, const LqDualJoint *joint, double weight);
/* Of a sum whose weights add up to 1. */
LqMat4 lq_dual_joint_to_matrix(const LqDualJoint *sum);
