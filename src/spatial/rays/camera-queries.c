/* The top level here is of Embree's own instances, which are relative to the camera. */
#include "ray-scene-private.h"

static RTCScene new_top_level(const LqRayScene *rays) {
    RTCScene bvh = lq_embree_new_bvh(rays->device);
    for (guint i = 0; i < rays->bottom.instances->len; i++) {
        RTCGeometry geometry = rtcNewGeometry(rays->device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcAttachGeometryByID(bvh, geometry, i);
        rtcReleaseGeometry(geometry);
    }
    return bvh;
}

static void place_instance(LqRayScene *rays, const LqBlasInstance *instance, RTCGeometry geometry,
                           LqVec3 origin) {
    rtcDisableGeometry(geometry);
    if (!instance->placed)
        return;
    for (guint i = 0; i < instance->items.count; i++) {
        LqRayItem *ray_item = lq_blas_instance_get_item(instance, i);
        if (ray_item->item->visible && lq_blas_instance_holds(instance, ray_item))
            lq_ray_item_place(ray_item, origin, instance->blas->center);
    }
    const LqF4 *axes = instance->placed->axes;
    /* A matrix that binary32 cannot invert leaves nothing to see. */
    float determinant = lq_f4_dot(axes[0], lq_f4_cross(axes[1], axes[2]));
    if (!isnormal(determinant))
        return;
    if (rays->placed_count++ < LQ_MAX_DIRECT_INSTANCES)
        rays->direct[rays->placed_count - 1] =
            (LqDirectInstance){instance,
                               {lq_f4_cross(axes[1], axes[2]) / determinant,
                                lq_f4_cross(axes[2], axes[0]) / determinant,
                                lq_f4_cross(axes[0], axes[1]) / determinant}};
    const LqF4 columns[] = {axes[0], axes[1], axes[2], instance->placed->translation};
    rtcSetGeometryInstancedScene(geometry, instance->blas->bvh);
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, columns);
    rtcEnableGeometry(geometry);
    rtcCommitGeometry(geometry);
}

void lq_ray_scene_pose_items(LqRayScene *rays, const LqFrame *frame, LqVec3 origin) {
    lq_posed_scene_pose(rays->posed, frame);
    for (guint i = 0; i < rays->posed->list.count; i++)
        if (rays->items[i].item->visible)
            lq_ray_item_place(&rays->items[i], origin, (LqF4){0});
}

static gboolean has_translucent_casters(const LqRayScene *rays) {
    for (guint i = 0; i < rays->posed->list.count; i++) {
        const LqSceneItem *item = rays->items[i].item;
        if (item->visible && item->casts_shadow && lq_scene_item_is_translucent(item))
            return TRUE;
    }
    return FALSE;
}

static gboolean pose_triangles(LqRayScene *rays, const LqFrame *frame, LqVec3 origin,
                               LqBlasQuality quality, GCancellable *cancellable, GError **error) {
    if (!lq_ray_scene_pose_bottom_level(rays, frame, quality, cancellable, error))
        return FALSE;
    rays->has_translucent_casters = has_translucent_casters(rays);
    if (!rays->camera_bvh)
        rays->camera_bvh = new_top_level(rays);
    rays->placed_count = 0;
    for (guint i = 0; i < rays->bottom.instances->len; i++)
        place_instance(rays, lq_ray_scene_get_instance(rays, i),
                       rtcGetGeometry(rays->camera_bvh, i), origin);
    lq_embree_commit(rays->camera_bvh, cancellable);
    return lq_embree_check(rays->device, cancellable, error);
}

gboolean lq_ray_scene_pose_for_shadows(LqRayScene *rays, const LqFrame *frame, LqVec3 origin,
                                       GCancellable *cancellable, GError **error) {
    return pose_triangles(rays, frame, origin, LQ_BLAS_BALANCED, cancellable, error);
}

gboolean lq_ray_scene_pose_for_camera(LqRayScene *rays, const LqFrame *frame,
                                      const LqCameraRays *source, GCancellable *cancellable,
                                      GError **error) {
    if (!pose_triangles(rays, frame, source->camera.view.translation, LQ_BLAS_QUICK_TRACE,
                        cancellable, error))
        return FALSE;
    lq_ray_scene_build_line_quads(rays, source, cancellable);
    return lq_embree_check(rays->device, cancellable, error);
}

static void filter_line_quad(const struct RTCFilterFunctionNArguments *arguments) {
    const LqRayQuery *query = (const LqRayQuery *)arguments->context;
    LqSurfacePoint point =
        lq_ray_scene_get_line_point(query->rays, (const struct RTCHit *)arguments->hit);
    if (!point.ray_item->is_opaque && !query->filter->any_hit(query->filter->data, &point))
        arguments->valid[0] = 0;
}

gboolean lq_ray_scene_intersect(const LqRayScene *rays, const LqRayF *ray,
                                const LqRayFilter *filter, LqSurfacePoint *point, float *distance) {
    if (!lq_ray_is_valid(ray))
        return FALSE;
    LqRayQuery query = {.rays = rays, .filter = filter};
    struct RTCRayHit found;
    found.ray = lq_ray_to_embree(ray);
    const struct RTCHit *hit = &found.hit;
    gboolean has_hit =
        lq_embree_intersect(rays->camera_bvh, &query.context, lq_ray_query_filter, &found);
    if (has_hit)
        *point = lq_blas_instance_get_point(lq_ray_scene_get_instance(rays, hit->instID[0]), hit);
    if (filter->is_camera_ray && rays->line_bvh &&
        lq_embree_intersect(rays->line_bvh, &query.context, filter_line_quad, &found)) {
        *point = lq_ray_scene_get_line_point(rays, hit);
        has_hit = TRUE;
    }
    *distance = found.ray.tfar;
    return has_hit;
}

static void filter_shadow_caster(const struct RTCFilterFunctionNArguments *arguments) {
    const LqRayQuery *query = (const LqRayQuery *)arguments->context;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    const LqBlasInstance *instance = lq_ray_scene_get_instance(query->rays, hit->instID[0]);
    if (lq_blas_instance_get_item(instance, hit->geomID)->item->casts_shadow)
        lq_ray_query_filter(arguments);
    else
        arguments->valid[0] = 0;
}

gboolean lq_ray_scene_is_occluded(const LqRayScene *rays, const LqRayF *ray,
                                  const LqRayFilter *filter) {
    LqRayQuery query = {.rays = rays, .filter = filter};
    struct RTCRay embree_ray = lq_ray_to_embree(ray);
    return lq_ray_is_valid(ray) && lq_embree_is_occluded(rays->camera_bvh, &query.context,
                                                         filter_shadow_caster, &embree_ray);
}
