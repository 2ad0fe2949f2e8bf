/* Converts between Luseq's coordinate conventions and other tools'. Pure functions. */
#pragma once

#include "exchange.h"

/* From the World to a file's space: a point p becomes scale * (rigid * p). */
typedef struct {
    LqMat4 rigid;
    double scale;
} LqSimilarity;

#define LQ_SIMILARITY_IDENTITY ((LqSimilarity){LQ_MAT4_IDENTITY, 1})

LqSimilarity lq_similarity_new(LqUpAxis up, LqVec3 origin);
/* The axis, of those that a file may have up, that `direction` is within 45 degrees of; or else
 * LQ_AXIS_DEFAULT. The direction is at most 1 long, and a shorter one must be nearer. */
LqUpAxis lq_up_axis_find(LqVec3 direction);
/* For a similarity into a space with +Z up: the same for that direction before it. */
LqUpAxis lq_similarity_find_source_up(const LqSimilarity *similarity);
/* Makes it start from the World, instead of from a space with `up`. */
void lq_similarity_set_source_up(LqSimilarity *similarity, LqUpAxis up);
gboolean lq_similarity_is_identity(const LqSimilarity *similarity);
LqVec3 lq_similarity_apply_to_point(const LqSimilarity *similarity, LqVec3 point);
LqView lq_similarity_apply(const LqSimilarity *similarity, const LqView *view);
LqView lq_similarity_apply_inverse(const LqSimilarity *similarity, const LqView *view);

/* Converts between OpenGL camera axes (-Z forward, +Y up) and OpenCV's (+Z forward, +Y down). It is
 * its own inverse. */
LqQuat lq_rotation_flip_opencv(LqQuat rotation);

/* Fails if rounding cannot explain its length. */
gboolean lq_rotation_normalize(LqQuat *rotation, GError **error);

/* `angles` are radians about the fixed x, y and z axes, applied in `order`. */
LqQuat lq_rotation_from_euler(LqVec3 angles, LqRotationOrder order);
/* Of all equivalent Euler angles, returns those nearest to `near`, so that curves do not jump. */
LqVec3 lq_rotation_to_euler(LqQuat rotation, LqRotationOrder order, LqVec3 near);

/* A row-major matrix, as most files store it. */
typedef union {
    double at[4][4], flat[16];
} LqMatrixRows;

LqMatrixRows lq_matrix_rows_from_matrix(const LqMat4 *matrix);
/* Camera to world. */
LqMatrixRows lq_matrix_rows_from_view(const LqView *view);
/* Fails unless the rows are a rotation and a translation, with a uniform scale if `may_scale`. */
gboolean lq_matrix_from_rows(const LqMatrixRows *rows, gboolean may_scale, LqMat4 *out,
                             GError **error);
/* The same for a camera-to-world matrix, which may scale, into the view's pose. */
gboolean lq_view_set_rows(LqView *view, const LqMatrixRows *rows, GError **error);
