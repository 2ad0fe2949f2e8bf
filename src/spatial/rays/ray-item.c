#include "ray-item.h"

G_STATIC_ASSERT(LQ_TOPOLOGY_POINTS == 0 && LQ_TOPOLOGY_LINES == 1 && LQ_TOPOLOGY_TRIANGLES == 2);

/* Of a flattened mesh's width. */
#define LEAST_THICKNESS 1e-5

LqMat4 lq_scene_item_get_ray_matrix(const LqSceneItem *item, LqVec3 normal_axes[3]) {
    LqMat4 matrix = item->world;
    double width = 0, area = G_MINDOUBLE;
    for (int i = 0; i < 3; i++) {
        normal_axes[i] = lq_vec3_cross(lq_mat4_get_column(&matrix, (i + 1) % 3),
                                       lq_mat4_get_column(&matrix, (i + 2) % 3));
        width = fmax(width, lq_vec3_length(lq_mat4_get_column(&matrix, i)));
        area = fmax(area, lq_vec3_length(normal_axes[i]));
    }
    double thickness = lq_mat4_determinant(&matrix) == 0 ? LEAST_THICKNESS * width : 0;
    for (gsize i = 0; i < 3; i++) {
        normal_axes[i] = lq_vec3_scale(normal_axes[i], (item->mirrored ? -1 : 1) / area);
        matrix.m[4 * i] += normal_axes[i].x * thickness;
        matrix.m[4 * i + 1] += normal_axes[i].y * thickness;
        matrix.m[4 * i + 2] += normal_axes[i].z * thickness;
    }
    return matrix;
}

void lq_ray_item_place(LqRayItem *ray_item, LqVec3 origin, LqF4 center) {
    const LqSceneItem *item = ray_item->item;
    const LqPosedVertices *pose = item->deformed ? &item->deformed->pose : NULL;
    ray_item->positions = lq_scene_item_get_positions(item);
    ray_item->normals = pose ? pose->normals : item->primitive->normals;
    ray_item->tangents = pose ? pose->tangents : item->primitive->tangents;
    ray_item->center = center;
    LqVec3 normal_axes[3];
    LqMat4 matrix = lq_scene_item_get_ray_matrix(item, normal_axes);
    for (int i = 0; i < 3; i++) {
        ray_item->axes[i] = lq_f4_from_vec3(lq_mat4_get_column(&matrix, i));
        ray_item->normal_axes[i] = lq_f4_from_vec3(normal_axes[i]);
    }
    LqVec3 in_world = lq_mat4_transform_point(&item->world, lq_f4_to_vec3(center));
    ray_item->translation = lq_f4_from_vec3(lq_vec3_sub(in_world, origin));
}

LqFace lq_surface_point_get_face(const LqSurfacePoint *point) {
    const LqRayItem *ray_item = point->ray_item;
    LqF4 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = lq_f4_load(ray_item->positions, point->corners[i], 3) - ray_item->center;
    LqF4 across = lq_f4_cross(lq_f4_combine(ray_item->axes, corners[1] - corners[0]),
                              lq_f4_combine(ray_item->axes, corners[2] - corners[0]));
    float length = lq_f4_length(across);
    LqF4 normal = length > 0 ? across / (ray_item->item->mirrored ? -length : length)
                             : lq_surface_point_get_normal(point);
    /* Along the face's normal, a level floor is exact however wide it is. */
    LqF4 extent = lq_f4_abs(corners[0]) + lq_f4_abs(corners[1]) + lq_f4_abs(corners[2]);
    const LqF4 reach[] = {lq_f4_abs(ray_item->axes[0]), lq_f4_abs(ray_item->axes[1]),
                          lq_f4_abs(ray_item->axes[2])};
    return (LqFace){normal, length / 2,
                    LQ_ROUNDING * (lq_f4_dot(lq_f4_abs(normal), lq_f4_combine(reach, extent)) +
                                   lq_f4_sum(lq_f4_abs(ray_item->translation)))};
}

LqF4 lq_surface_point_get_uv(const LqSurfacePoint *point, const LqBoundTexture *texture) {
    const float *uvs = point->ray_item->item->primitive->uvs[texture->source->uv_set];
    return uvs ? lq_surface_point_interpolate(point, uvs, 2) : (LqF4){0};
}

LqF4 lq_surface_point_read_texture(const LqSurfacePoint *point, LqTextureRole role, float level) {
    const LqBoundTexture *texture = &point->ray_item->textures[role];
    return texture->mips
               ? lq_bound_texture_read(texture, lq_surface_point_get_uv(point, texture), level)
               : lq_f4_splat(1);
}

void lq_surface_point_load_normals(const LqSurfacePoint *point, LqF4 normals[3]) {
    const LqRayItem *ray_item = point->ray_item;
    LqF4 flat = lq_primitive_is_flat(ray_item->item->primitive)
                    ? lq_f4_from_vec3(lq_triangle_get_normal(ray_item->positions, point->corners))
                    : (LqF4){0};
    for (int i = 0; i < 3; i++)
        normals[i] = ray_item->normals ? lq_f4_load(ray_item->normals, point->corners[i], 3) : flat;
}

LqF4 lq_surface_point_get_normal(const LqSurfacePoint *point) {
    LqF4 normals[3];
    lq_surface_point_load_normals(point, normals);
    LqF4 local = lq_f4_combine(normals, point->weights);
    return lq_f4_normalize(lq_f4_combine(point->ray_item->normal_axes, local));
}

static float get_vertex_alpha(const LqSurfacePoint *point) {
    const float *colors = point->ray_item->item->primitive->colors;
    return colors ? lq_surface_point_interpolate(point, colors, 4)[3] : 1;
}

static float get_coverage(const LqSceneItem *item, float alpha) {
    return lq_alpha_rule_apply(lq_scene_item_get_alpha_rule(item), alpha);
}

float lq_surface_point_get_coverage(const LqSurfacePoint *point, float level) {
    const LqSceneItem *item = point->ray_item->item;
    if (item->material->alpha_mode == LQ_ALPHA_OPAQUE)
        return get_coverage(item, 1);
    return get_coverage(item,
                        lq_surface_point_read_texture(point, LQ_TEXTURE_BASE_COLOR, level)[3] *
                            get_vertex_alpha(point));
}

float lq_surface_points_bound_coverage(const LqSurfacePoint points[3]) {
    const LqBoundTexture *texture = &points->ray_item->textures[LQ_TEXTURE_BASE_COLOR];
    LqF4 uvs[3];
    float alpha = 0;
    for (int i = 0; i < 3; i++) {
        alpha = fmaxf(alpha, get_vertex_alpha(&points[i]));
        uvs[i] = texture->mips ? lq_surface_point_get_uv(&points[i], texture) : (LqF4){0};
    }
    return get_coverage(points->ray_item->item,
                        texture->mips ? alpha * lq_bound_texture_bound_alpha(texture, uvs) : alpha);
}
