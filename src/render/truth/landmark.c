#include "landmark.h"

typedef struct {
    LqVec3 corner, first_edge, second_edge;
} Triangle;

LqPosture lq_posture_make(const float *positions, const LqMat4 *world, const LqView *view) {
    LqMat4 from_camera = *world;
    from_camera.m[12] -= view->translation.x;
    from_camera.m[13] -= view->translation.y;
    from_camera.m[14] -= view->translation.z;
    LqQuat half_turn = {1, 0, 0, 0};
    LqTransform turn = LQ_TRANSFORM_IDENTITY;
    turn.rotation = lq_quat_multiply(half_turn, lq_quat_conjugate(view->rotation));
    LqMat4 to_view = lq_mat4_from_transform(&turn);
    return (LqPosture){positions, lq_mat4_multiply(&to_view, &from_camera)};
}

LqProjector lq_projector_make(const LqView *view, guint width, guint height) {
    return (LqProjector){lq_lens_get_intrinsics(&view->lens, width, height),
                         view->lens.projection == LQ_PROJECTION_PERSPECTIVE};
}

static Triangle get_triangle(const LqPosture *posture, const guint32 corners[3]) {
    LqVec3 points[3];
    for (int i = 0; i < 3; i++) {
        const float *local = posture->positions + (gsize)3 * corners[i];
        points[i] =
            lq_mat4_transform_point(&posture->to_view, (LqVec3){local[0], local[1], local[2]});
    }
    return (Triangle){points[0], lq_vec3_sub(points[1], points[0]),
                      lq_vec3_sub(points[2], points[0])};
}

static LqVec3 get_point(Triangle triangle, const LqLandmark *landmark) {
    return lq_vec3_add(triangle.corner,
                       lq_vec3_add(lq_vec3_scale(triangle.first_edge, landmark->u),
                                   lq_vec3_scale(triangle.second_edge, landmark->v)));
}

LqLandmark lq_landmark_from_spot(const LqSpot *spot) {
    return (LqLandmark){
        {spot->corners[0], spot->corners[1], spot->corners[2]}, spot->weights[1], spot->weights[2]};
}

gboolean lq_landmark_find(const LqSpot *spot, const LqPosture *posture,
                          const LqProjector *projector, double x, double y, LqLandmark *out) {
    const LqIntrinsics *optics = &projector->optics;
    LqVec3 aside = {(x - optics->center_x) / optics->focal, (y - optics->center_y) / optics->focal};
    LqVec3 origin = projector->is_perspective ? (LqVec3){0} : aside;
    LqVec3 step = projector->is_perspective ? (LqVec3){aside.x, aside.y, 1} : (LqVec3){0, 0, 1};
    Triangle triangle = get_triangle(posture, spot->corners);
    /* Cramer's rule. */
    LqVec3 offset = lq_vec3_sub(origin, triangle.corner);
    LqVec3 p = lq_vec3_cross(step, triangle.second_edge);
    LqVec3 q = lq_vec3_cross(offset, triangle.first_edge);
    double determinant = lq_vec3_dot(triangle.first_edge, p);
    if (spot->corners[1] == spot->corners[2] || determinant == 0 ||
        lq_vec3_dot(triangle.second_edge, q) / determinant <= 0)
        return FALSE;
    *out = lq_landmark_from_spot(spot);
    out->u = lq_vec3_dot(offset, p) / determinant;
    out->v = lq_vec3_dot(step, q) / determinant;
    return TRUE;
}

gboolean lq_landmark_project(const LqLandmark *landmark, const LqPosture *posture,
                             const LqProjector *projector, LqVec3 *out) {
    const LqIntrinsics *optics = &projector->optics;
    LqVec3 point = get_point(get_triangle(posture, landmark->corners), landmark);
    double scale = optics->focal / (projector->is_perspective ? point.z : 1);
    *out =
        (LqVec3){optics->center_x + point.x * scale, optics->center_y + point.y * scale, point.z};
    return !projector->is_perspective || point.z > 0;
}

gboolean lq_landmark_shows_back(const LqLandmark *landmark, const LqPosture *posture,
                                const LqProjector *projector) {
    Triangle triangle = get_triangle(posture, landmark->corners);
    LqVec3 sight = projector->is_perspective ? triangle.corner : (LqVec3){0, 0, 1};
    double along = lq_vec3_dot(sight, lq_vec3_cross(triangle.first_edge, triangle.second_edge));
    return lq_mat4_determinant(&posture->to_view) < 0 ? along < 0 : along > 0;
}
