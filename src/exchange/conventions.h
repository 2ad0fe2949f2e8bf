/* Between Luseq's axes and other tools'. Pure functions on values. */
#pragma once

#include "exchange.h"

/* From the World to a file's space: a point p becomes scale * (rigid * p). */
typedef struct {
    LqMat4 rigid;
    double scale;
} LqSimilarity;

#define LQ_SIMILARITY_IDENTITY ((LqSimilarity){LQ_MAT4_IDENTITY, 1})

LqSimilarity lq_similarity_new(LqUpAxis up, LqVec3 origin);
gboolean lq_similarity_is_identity(const LqSimilarity *change);
LqVec3 lq_similarity_apply_to_point(const LqSimilarity *change, LqVec3 point);
LqView lq_similarity_apply(const LqSimilarity *change, const LqView *view);
LqView lq_similarity_apply_inverse(const LqSimilarity *change, const LqView *view);

/* Between a camera that looks along -Z with +Y up, and one that looks along +Z with +Y down. It is
 * its own inverse. */
LqQuat lq_rotation_flip_opencv(LqQuat rotation);

/* Radians about x, y and z, which turn about fixed axes in that order. */
LqQuat lq_rotation_from_euler(LqVec3 angles, LqRotationOrder order);
/* Of all the angles that give the rotation, those nearest to `near`, so that curves do not jump. */
LqVec3 lq_rotation_to_euler(LqQuat rotation, LqRotationOrder order, LqVec3 near);

/* A matrix as most files have it: row by row. */
typedef struct {
    double at[4][4];
} LqMatrixRows;

LqMatrixRows lq_matrix_rows_from_matrix(const LqMat4 *matrix);
/* Camera to world. */
LqMatrixRows lq_matrix_rows_from_view(const LqView *view);
/* The error says how the rows are not a rotation and a translation. One scale, the same on all
 * axes, is allowed only where `may_scale`. */
gboolean lq_matrix_from_rows(const LqMatrixRows *rows, gboolean may_scale, LqMat4 *out,
                             GError **error);
