#include "blas.h"

/* A mesh this many radii from its own origin is moved onto it, or a ray in its axes would have too
 * few digits. */
#define FAR_FROM_ORIGIN 64
/* Triangles. Rays through so many wait on memory, so a compact BVH is the quicker one. */
#define DENSE_MESH 1000000

void lq_blas_free(LqBlas *blas) {
    g_clear_pointer(&blas->bvh, rtcReleaseScene);
    g_free(blas);
}

gboolean lq_blas_is_current(const LqBlas *blas, LqItemRange items, LqBlasQuality quality) {
    return blas->bvh && blas->quality == quality && blas->revision == items.first->revision;
}

static LqF4 choose_center(LqItemRange items) {
    LqBox box = LQ_BOX_EMPTY;
    for (gsize i = 0; i < items.count; i++) {
        const LqSceneItem *item = &items.first[i * items.stride];
        box = lq_box_union(box,
                           item->deformed ? item->deformed->pose.bounds : item->primitive->bounds);
    }
    LqVec3 center = lq_box_get_center(box);
    return lq_vec3_length(center) > FAR_FROM_ORIGIN * lq_box_get_radius(box)
               ? lq_f4_from_vec3(center)
               : (LqF4){0};
}

static gboolean has_dense_mesh(LqItemRange items) {
    for (gsize i = 0; i < items.count; i++)
        if (lq_primitive_count_elements(items.first[i * items.stride].primitive) > DENSE_MESH)
            return TRUE;
    return FALSE;
}

static void set_vertices(RTCGeometry geometry, const LqSceneItem *item, LqF4 center) {
    const float *positions = lq_scene_item_get_positions(item);
    guint count = item->primitive->vertex_count;
    /* A deformed mesh has another array in each pose, even where its BVH stays current. */
    if (!item->deformed && lq_f4_sum(lq_f4_abs(center)) == 0) {
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   positions, 0, sizeof(float[3]), count);
        return;
    }
    LqF4 *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                             sizeof(LqF4), count);
    for (guint i = 0; vertices && i < count; i++)
        vertices[i] = lq_f4_load(positions, i, 3) - center;
}

static RTCGeometry new_triangles(RTCDevice device, const LqSceneItem *item, LqF4 center,
                                 enum RTCBuildQuality care) {
    const LqPrimitive *primitive = item->primitive;
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    set_vertices(geometry, item, center);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               primitive->indices.items, 0, sizeof(guint32[3]),
                               primitive->indices.count / 3);
    rtcSetGeometryBuildQuality(geometry, care);
    return geometry;
}

gboolean lq_blas_build(LqBlas *blas, LqItemRange items, RTCDevice device, LqBlasQuality quality,
                       GCancellable *cancellable, GError **error) {
    /* Refitting the old BVH would be quicker, but a picture could then depend on earlier ones. */
    g_clear_pointer(&blas->bvh, rtcReleaseScene);
    *blas =
        (LqBlas){lq_embree_new_bvh(device), items.first->revision, quality, choose_center(items)};
    if (quality == LQ_BLAS_QUICK_BUILD || (quality == LQ_BLAS_BALANCED && has_dense_mesh(items)))
        rtcSetSceneFlags(blas->bvh, rtcGetSceneFlags(blas->bvh) | RTC_SCENE_FLAG_COMPACT);
    enum RTCBuildQuality care = items.first->deformed && quality != LQ_BLAS_QUICK_TRACE
                                    ? RTC_BUILD_QUALITY_LOW
                                    : RTC_BUILD_QUALITY_MEDIUM;
    rtcSetSceneBuildQuality(blas->bvh, care);
    for (guint i = 0; i < items.count; i++) {
        const LqSceneItem *item = &items.first[(gsize)i * items.stride];
        if (item->primitive->topology == LQ_TOPOLOGY_TRIANGLES)
            lq_embree_attach(blas->bvh, new_triangles(device, item, blas->center, care), i);
    }
    lq_embree_commit(blas->bvh, cancellable);
    if (lq_embree_check(device, cancellable, error))
        return TRUE;
    g_clear_pointer(&blas->bvh, rtcReleaseScene);
    return FALSE;
}
