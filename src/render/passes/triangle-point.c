#include "triangle-point.h"

typedef struct {
    LqVec3 corner, first_edge, second_edge;
} Triangle;

static Triangle get_triangle(const LqViewMesh *posture, const guint32 corners[3]) {
    LqVec3 points[3];
    for (int i = 0; i < 3; i++) {
        const float *local = posture->positions + (gsize)3 * corners[i];
        points[i] =
            lq_mat4_transform_point(&posture->to_view, (LqVec3){local[0], local[1], local[2]});
    }
    return (Triangle){points[0], lq_vec3_sub(points[1], points[0]),
                      lq_vec3_sub(points[2], points[0])};
}

static LqVec3 get_point(Triangle triangle, const LqTrianglePoint *landmark) {
    return lq_vec3_add(triangle.corner,
                       lq_vec3_add(lq_vec3_scale(triangle.first_edge, landmark->u),
                                   lq_vec3_scale(triangle.second_edge, landmark->v)));
}

LqTrianglePoint lq_triangle_point_from_spot(const LqSurfacePoint *spot) {
    return (LqTrianglePoint){
        {spot->corners[0], spot->corners[1], spot->corners[2]}, spot->weights[1], spot->weights[2]};
}

gboolean lq_triangle_point_find(const LqSurfacePoint *spot, const LqViewMesh *posture,
                                const LqCamera *camera, double x, double y, LqTrianglePoint *out) {
    LqRay ray = lq_camera_get_local_ray(camera, x, y);
    Triangle triangle = get_triangle(posture, spot->corners);
    /* Cramer's rule. */
    LqVec3 offset = lq_vec3_sub(ray.origin, triangle.corner);
    LqVec3 p = lq_vec3_cross(ray.direction, triangle.second_edge);
    LqVec3 q = lq_vec3_cross(offset, triangle.first_edge);
    double determinant = lq_vec3_dot(triangle.first_edge, p);
    if (spot->corners[1] == spot->corners[2] || determinant == 0 ||
        lq_vec3_dot(triangle.second_edge, q) / determinant <= 0)
        return FALSE;
    *out = lq_triangle_point_from_spot(spot);
    out->u = lq_vec3_dot(offset, p) / determinant;
    out->v = lq_vec3_dot(ray.direction, q) / determinant;
    return TRUE;
}

gboolean lq_triangle_point_project(const LqTrianglePoint *landmark, const LqViewMesh *posture,
                                   const LqCamera *camera, LqVec3 *out) {
    LqVec3 point = get_point(get_triangle(posture, landmark->corners), landmark);
    *out = lq_camera_project_local(camera, point);
    return lq_camera_get_pixel_size(camera, out->z) > 0;
}

gboolean lq_triangle_point_shows_back(const LqTrianglePoint *landmark, const LqViewMesh *posture,
                                      const LqCamera *camera) {
    Triangle triangle = get_triangle(posture, landmark->corners);
    LqVec3 sight = lq_camera_get_local_direction(camera, triangle.corner);
    double along = lq_vec3_dot(sight, lq_vec3_cross(triangle.first_edge, triangle.second_edge));
    return lq_mat4_determinant(&posture->to_view) < 0 ? along < 0 : along > 0;
}
