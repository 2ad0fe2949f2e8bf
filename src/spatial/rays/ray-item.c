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

LqF4 lq_surface_point_get_normal(const LqSurfacePoint *point) {
    const LqRayItem *ray_item = point->ray_item;
    if (!ray_item->normals)
        return (LqF4){0};
    LqF4 local = lq_surface_point_interpolate(point, ray_item->normals, 3);
    return lq_f4_normalize(lq_f4_combine(ray_item->normal_axes, local));
}

static float get_vertex_alpha(const LqSurfacePoint *point) {
    const float *colors = point->ray_item->item->primitive->colors;
    return colors ? lq_surface_point_interpolate(point, colors, 4)[3] : 1;
}

/* `alpha` is the texture's times the vertex colour's. Coverage never falls as it rises. */
static float get_coverage(const LqSceneItem *item, float alpha) {
    const LqMaterial *material = item->material;
    float opacity = (float)item->factors.opacity;
    if (material->alpha_mode == LQ_ALPHA_BLEND)
        return lq_saturate(opacity * alpha);
    /* Fading keeps the shape that a mask cuts out. */
    float mask_opacity = item->faded ? (float)material->factors.opacity : opacity;
    if (material->alpha_mode == LQ_ALPHA_MASK &&
        mask_opacity * alpha < (float)material->alpha_cutoff)
        return 0;
    return item->faded ? lq_saturate(opacity) : 1;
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
