#include "ray-item.h"

G_STATIC_ASSERT(LQ_TOPOLOGY_POINTS == 0 && LQ_TOPOLOGY_LINES == 1 && LQ_TOPOLOGY_TRIANGLES == 2);

/* Embree inverts a matrix, so one that flattens its mesh is given this share of its width. */
#define LEAST_THICKNESS 1e-5

static void place(LqRayItem *piece, LqVec3 origin) {
    const LqMat4 *world = &piece->item->world;
    LqVec3 axes[3], cofactors[3];
    double width = 0, area = G_MINDOUBLE;
    for (int i = 0; i < 3; i++) {
        axes[i] = lq_mat4_get_column(world, i);
        cofactors[i] = lq_vec3_cross(lq_mat4_get_column(world, (i + 1) % 3),
                                     lq_mat4_get_column(world, (i + 2) % 3));
        width = fmax(width, lq_vec3_length(axes[i]));
        area = fmax(area, lq_vec3_length(cofactors[i]));
    }
    double swelling = lq_mat4_determinant(world) == 0 ? LEAST_THICKNESS * width : 0;
    for (int i = 0; i < 3; i++) {
        LqVec3 across = lq_vec3_scale(cofactors[i], (piece->item->mirrored ? -1 : 1) / area);
        piece->axes[i] = lq_f4_from_vec3(lq_vec3_add(axes[i], lq_vec3_scale(across, swelling)));
        piece->normal_axes[i] = lq_f4_from_vec3(across);
    }
    LqVec3 center = {piece->center[0], piece->center[1], piece->center[2]};
    piece->place = lq_f4_from_vec3(lq_vec3_sub(lq_mat4_transform_point(world, center), origin));
}

void lq_ray_item_pose(LqRayItem *piece, LqVec3 origin, LqF4 center) {
    const LqSceneItem *item = piece->item;
    piece->is_sheer = !item->visible || lq_scene_item_get_layer(item) != LQ_LAYER_OPAQUE;
    if (!item->visible)
        return;
    const LqPosedVertices *pose = item->deformed ? &item->deformed->pose : NULL;
    piece->positions = pose ? pose->positions : item->primitive->positions;
    piece->normals = pose ? pose->normals : item->primitive->normals;
    piece->tangents = pose ? pose->tangents : item->primitive->tangents;
    piece->center = center;
    place(piece, origin);
}

LqF4 lq_surface_point_get_uv(const LqSurfacePoint *spot, const LqBoundTexture *map) {
    const float *uvs = spot->piece->item->primitive->uvs[map->texture->uv_set];
    return uvs ? lq_surface_point_interpolate(spot, uvs, 2) : (LqF4){0};
}

LqF4 lq_surface_point_get_normal(const LqSurfacePoint *spot) {
    const LqRayItem *piece = spot->piece;
    if (!piece->normals)
        return (LqF4){0};
    LqF4 local = lq_surface_point_interpolate(spot, piece->normals, 3);
    return lq_f4_normalize(lq_f4_combine(piece->normal_axes, local));
}

static float get_paint_alpha(const LqSurfacePoint *spot, float level) {
    const LqBoundTexture *map = &spot->piece->maps[LQ_TEXTURE_BASE_COLOR];
    const float *colors = spot->piece->item->primitive->colors;
    return (map->pyramid ? lq_bound_texture_read(map, lq_surface_point_get_uv(spot, map), level)[3]
                         : 1) *
           (colors ? lq_surface_point_interpolate(spot, colors, 4)[3] : 1);
}

float lq_surface_point_get_coverage(const LqSurfacePoint *spot, float level) {
    const LqSceneItem *item = spot->piece->item;
    const LqMaterial *material = item->material;
    float opacity = (float)item->factors.opacity;
    if (material->alpha_mode == LQ_ALPHA_BLEND)
        return lq_saturate(opacity * get_paint_alpha(spot, level));
    /* Fading keeps the shape that a mask cuts out. */
    float mask_opacity = item->faded ? (float)material->factors.opacity : opacity;
    if (material->alpha_mode == LQ_ALPHA_MASK &&
        mask_opacity * get_paint_alpha(spot, level) < (float)material->alpha_cutoff)
        return 0;
    return item->faded ? lq_saturate(opacity) : 1;
}
