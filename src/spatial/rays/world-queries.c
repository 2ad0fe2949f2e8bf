/* Embree works in binary32, so the top level here only finds the boxes that a ray may touch. For
 * each, the ray goes into the mesh's own axes in binary64, and is rounded once it has reached the
 * mesh. */
#include "ray-scene-private.h"

typedef struct {
    LqEmbreeContext context;
    const LqRayFilter *filter;
    LqRay ray;              /* ends at the nearest hit so far, */
    LqSurfacePoint surface; /* which is here */
    double start;           /* where the top level's ray begins on it */
} Query;

static LqBox widen(LqBox box, double margin) {
    LqVec3 step = {margin, margin, margin};
    return (LqBox){lq_vec3_sub(box.min, step), lq_vec3_add(box.max, step)};
}

static void add_instance(LqRayScene *rays, const LqBlasInstance *instance) {
    struct RTCBounds bounds = {.lower_x = 1};
    rtcGetSceneBounds(instance->blas->bvh, &bounds);
    LqBox box = {{bounds.lower_x, bounds.lower_y, bounds.lower_z},
                 {bounds.upper_x, bounds.upper_y, bounds.upper_z}};
    LqMat4 matrix = lq_scene_item_get_ray_matrix(instance->placed->item, (LqVec3[3]){0});
    LqVec3 center = lq_mat4_transform_point(&instance->placed->item->world,
                                            lq_f4_to_vec3(instance->blas->center));
    memcpy(&matrix.m[12], &center, sizeof center);
    LqWorldInstance placed = {instance};
    if (lq_box_is_empty(box) || !lq_mat4_invert(&matrix, &placed.from_world))
        return;
    placed.local_box =
        widen(box, LQ_BOX_MARGIN * fmax(lq_vec3_length(box.min), lq_vec3_length(box.max)));
    placed.world_box = lq_box_transform(placed.local_box, &matrix);
    rays->world_box = lq_box_union(rays->world_box, placed.world_box);
    g_array_append_val(rays->world_instances, placed);
}

static void bound_instance(const struct RTCBoundsFunctionArguments *arguments) {
    const LqRayScene *rays = arguments->geometryUserPtr;
    LqBox box =
        widen(g_array_index(rays->world_instances, LqWorldInstance, arguments->primID).world_box,
              LQ_BOX_MARGIN * lq_box_get_radius(rays->world_box));
    LqVec3 center = lq_box_get_center(rays->world_box);
    LqVec3 min = lq_vec3_sub(box.min, center), max = lq_vec3_sub(box.max, center);
    *arguments->bounds_o = (struct RTCBounds){(float)min.x, (float)min.y, (float)min.z, 0,
                                              (float)max.x, (float)max.y, (float)max.z, 0};
}

/* The ray from `start` on, in binary32. */
static struct RTCRayHit round_ray(LqRay ray, double start) {
    LqRayF rest = {lq_f4_from_vec3(lq_ray_get_point(ray, start)), lq_f4_from_vec3(ray.direction), 0,
                   (float)(ray.length - start)};
    return (struct RTCRayHit){lq_ray_to_embree(&rest)};
}

static void intersect_instance(const struct RTCIntersectFunctionNArguments *arguments) {
    const LqRayScene *rays = arguments->geometryUserPtr;
    const LqWorldInstance *placed =
        &g_array_index(rays->world_instances, LqWorldInstance, arguments->primID);
    Query *query = (Query *)arguments->context;
    LqRay ray = {lq_mat4_transform_point(&placed->from_world, query->ray.origin),
                 lq_mat4_transform_direction(&placed->from_world, query->ray.direction),
                 query->ray.length};
    double start = 0;
    if (!lq_ray_enter_box(ray, placed->local_box, &start))
        return;
    LqRayQuery mesh = {.filter = query->filter, .instance = placed->instance};
    struct RTCRayHit found = round_ray(ray, start);
    if (!lq_embree_intersect(mesh.instance->blas->bvh, &mesh.context, lq_ray_query_filter, &found))
        return;
    query->ray.length = start + found.ray.tfar;
    query->surface = lq_blas_instance_get_point(mesh.instance, &found.hit);
    ((struct RTCRayHit *)arguments->rayhit)->ray.tfar =
        (float)fmax(query->ray.length - query->start, 0);
}

gboolean lq_ray_scene_pose(LqRayScene *rays, const LqFrame *frame, GError **error) {
    g_clear_pointer(&rays->world_bvh, rtcReleaseScene);
    g_array_set_size(rays->world_instances, 0);
    rays->world_box = LQ_BOX_EMPTY;
    if (!lq_ray_scene_pose_bottom_level(rays, frame, LQ_BLAS_QUICK_BUILD, NULL, error))
        return FALSE;
    for (guint i = 0; i < rays->bottom.instances->len; i++)
        if (lq_ray_scene_get_instance(rays, i)->placed)
            add_instance(rays, lq_ray_scene_get_instance(rays, i));
    RTCGeometry boxes = rtcNewGeometry(rays->device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(boxes, rays->world_instances->len);
    rtcSetGeometryUserData(boxes, rays);
    rtcSetGeometryBoundsFunction(boxes, bound_instance, NULL);
    rtcSetGeometryIntersectFunction(boxes, intersect_instance);
    rays->world_bvh = rtcNewScene(rays->device);
    lq_embree_attach(rays->world_bvh, boxes, 0);
    lq_embree_commit(rays->world_bvh, NULL);
    return lq_embree_check(rays->device, NULL, error);
}

gboolean lq_ray_scene_cast_filtered(const LqRayScene *rays, LqRay ray, const LqRayFilter *filter,
                                    LqRayHit *hit) {
    Query query = {.filter = filter, .ray = ray};
    if (!lq_ray_enter_box(ray, rays->world_box, &query.start))
        return FALSE;
    LqRay centered = ray;
    centered.origin = lq_vec3_sub(ray.origin, lq_box_get_center(rays->world_box));
    struct RTCRayHit rounded = round_ray(centered, query.start);
    lq_embree_intersect(rays->world_bvh, &query.context, NULL, &rounded);
    if (!query.surface.ray_item)
        return FALSE;
    *hit = (LqRayHit){query.surface.ray_item->item->drawable, query.ray.length,
                      lq_ray_get_point(ray, query.ray.length), query.surface};
    return TRUE;
}

static gboolean is_covered(gpointer data, const LqSurfacePoint *point) {
    return lq_surface_point_get_coverage(point, 0) > 0;
}

gboolean lq_ray_scene_cast(const LqRayScene *rays, LqRay ray, LqFaces faces, LqRayHit *hit) {
    return lq_ray_scene_cast_filtered(rays, ray,
                                      &(LqRayFilter){faces == LQ_FACES_DRAWN, is_covered}, hit);
}
