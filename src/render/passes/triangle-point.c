#include "triangle-point.h"

/* In camera space. */
typedef struct {
    LqVec3 corner, first_edge, second_edge;
} Triangle;

LqViewMesh *lq_view_meshes_new(const LqPosedScene *posed, const LqCamera *camera) {
    LqViewMesh *meshes = g_new0(LqViewMesh, posed->list.count);
    for (guint i = 0; i < posed->list.count; i++) {
        const LqSceneItem *item = &posed->list.items[i];
        if (item->visible || posed->poses_hidden)
            meshes[i] = (LqViewMesh){lq_scene_item_get_positions(item),
                                     lq_camera_get_model_view(camera, &item->world)};
    }
    return meshes;
}

static Triangle get_triangle(const LqViewMesh *mesh, const guint32 corners[3]) {
    LqVec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = lq_mat4_transform_point(
            &mesh->model_view, lq_f4_to_vec3(lq_f4_load(mesh->positions, corners[i], 3)));
    return (Triangle){points[0], lq_vec3_sub(points[1], points[0]),
                      lq_vec3_sub(points[2], points[0])};
}

gboolean lq_triangle_point_find(const LqSurfacePoint *surface, const LqViewMesh *mesh,
                                const LqCamera *camera, double x, double y, LqTrianglePoint *out) {
    const guint32 *corners = surface->corners;
    *out = (LqTrianglePoint){
        {corners[0], corners[1], corners[2]}, surface->weights[1], surface->weights[2]};
    LqRay ray = lq_camera_get_local_ray(camera, x, y);
    Triangle triangle = get_triangle(mesh, corners);
    /* Cramer's rule. */
    LqVec3 offset = lq_vec3_sub(ray.origin, triangle.corner);
    LqVec3 p = lq_vec3_cross(ray.direction, triangle.second_edge);
    LqVec3 q = lq_vec3_cross(offset, triangle.first_edge);
    double determinant = lq_vec3_dot(triangle.first_edge, p);
    if (corners[1] == corners[2] || determinant == 0 ||
        lq_vec3_dot(triangle.second_edge, q) / determinant <= 0)
        return FALSE;
    out->u = lq_vec3_dot(offset, p) / determinant;
    out->v = lq_vec3_dot(ray.direction, q) / determinant;
    return TRUE;
}

gboolean lq_triangle_point_project(const LqTrianglePoint *point, const LqViewMesh *mesh,
                                   const LqCamera *camera, LqVec3 *out) {
    Triangle triangle = get_triangle(mesh, point->corners);
    LqVec3 step = lq_vec3_add(lq_vec3_scale(triangle.first_edge, point->u),
                              lq_vec3_scale(triangle.second_edge, point->v));
    *out = lq_camera_project_local(camera, lq_vec3_add(triangle.corner, step));
    return lq_camera_get_pixel_size(camera, out->z) > 0;
}

gboolean lq_triangle_point_shows_back(const LqTrianglePoint *point, const LqViewMesh *mesh,
                                      const LqCamera *camera) {
    Triangle triangle = get_triangle(mesh, point->corners);
    double along = lq_vec3_dot(lq_camera_get_local_direction(camera, triangle.corner),
                               lq_vec3_cross(triangle.first_edge, triangle.second_edge));
    return lq_mat4_determinant(&mesh->model_view) < 0 ? along < 0 : along > 0;
}
