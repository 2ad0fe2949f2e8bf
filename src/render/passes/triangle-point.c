#include "triangle-point.h"

LqViewMesh *lq_view_meshes_new(const LqPosedScene *posed, const LqCamera *camera) {
    LqViewMesh *meshes = g_new0(LqViewMesh, posed->list.count);
    for (guint i = 0; i < posed->list.count; i++) {
        const LqSceneItem *item = &posed->list.items[i];
        if (item->visible || posed->poses_hidden)
            meshes[i] =
                (LqViewMesh){lq_scene_item_get_positions(item),
                             lq_camera_get_model_view(camera, &item->world), item->mirrored};
    }
    return meshes;
}

LqViewTriangle lq_view_mesh_get_triangle(const LqViewMesh *mesh, const guint32 corners[3]) {
    LqVec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = lq_mat4_transform_point(
            &mesh->model_view, lq_f4_to_vec3(lq_f4_load(mesh->positions, corners[i], 3)));
    LqVec3 first = lq_vec3_sub(points[1], points[0]), second = lq_vec3_sub(points[2], points[0]);
    return (LqViewTriangle){
        points[0], first, second,
        lq_vec3_scale(lq_vec3_cross(first, second), mesh->is_mirrored ? -1 : 1)};
}

gboolean lq_view_triangle_shows_back(const LqViewTriangle *triangle, const LqCamera *camera) {
    return lq_vec3_dot(lq_camera_get_local_direction(camera, triangle->corner), triangle->normal) >
           0;
}

static LqTrianglePoint approach_line(const LqViewTriangle *line, LqRay ray) {
    LqVec3 across = lq_vec3_cross(ray.direction, lq_vec3_cross(line->first_edge, ray.direction));
    double length = lq_vec3_dot(across, line->first_edge);
    double along =
        length > 0 ? lq_vec3_dot(across, lq_vec3_sub(ray.origin, line->corner)) / length : 0;
    return (LqTrianglePoint){CLAMP(along, 0, 1)};
}

gboolean lq_view_triangle_find(const LqViewTriangle *triangle, const LqCamera *camera, double x,
                               double y, LqTrianglePoint *out) {
    LqRay ray = lq_camera_get_local_ray(camera, x, y);
    /* Cramer's rule. */
    LqVec3 offset = lq_vec3_sub(ray.origin, triangle->corner);
    LqVec3 p = lq_vec3_cross(ray.direction, triangle->second_edge);
    LqVec3 q = lq_vec3_cross(offset, triangle->first_edge);
    double determinant = lq_vec3_dot(triangle->first_edge, p);
    if (lq_vec3_dot(triangle->normal, ray.direction) == 0 ||
        !(lq_vec3_dot(triangle->second_edge, q) * determinant > 0)) {
        *out = approach_line(triangle, ray);
        return FALSE;
    }
    *out = (LqTrianglePoint){lq_vec3_dot(offset, p) / determinant,
                             lq_vec3_dot(ray.direction, q) / determinant};
    return TRUE;
}
