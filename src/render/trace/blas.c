#include "blas.h"

/* A mesh this many radii from its own origin is moved onto it, or a ray in its axes would have too
 * few digits. */
#define FAR_FROM_ORIGIN 64

void lq_blas_free(LqBlas *hull) {
    g_clear_pointer(&hull->tree, rtcReleaseScene);
    g_free(hull);
}

static guint64 get_revision(const LqBlas *hull) {
    const LqDeformedMesh *deformed = hull->items.first->deformed;
    return deformed ? deformed->revision : 0;
}

gboolean lq_blas_is_current(const LqBlas *hull) {
    return hull->tree && hull->revision == get_revision(hull);
}

static const LqSceneItem *get_item(const LqBlas *hull, gsize index) {
    return hull->items.first + index * hull->items.stride;
}

static LqF4 choose_center(const LqBlas *hull) {
    LqBox box = LQ_BOX_EMPTY;
    for (guint i = 0; i < hull->items.count; i++) {
        const LqSceneItem *item = get_item(hull, i);
        box = lq_box_union(box,
                           item->deformed ? item->deformed->pose.bounds : item->primitive->bounds);
    }
    LqVec3 center = lq_box_get_center(box);
    return lq_vec3_length(center) > FAR_FROM_ORIGIN * lq_box_get_radius(box)
               ? lq_f4_from_vec3(center)
               : (LqF4){0};
}

static RTCGeometry new_triangles(RTCDevice device, const LqSceneItem *item, LqF4 center) {
    const LqPrimitive *primitive = item->primitive;
    const float *positions = item->deformed ? item->deformed->pose.positions : primitive->positions;
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    LqF4 *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                             sizeof(LqF4), primitive->vertex_count);
    for (guint i = 0; vertices && i < primitive->vertex_count; i++)
        vertices[i] = lq_f4_load(positions, i, 3) - center;
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               primitive->indices.items, 0, sizeof(guint32[3]),
                               primitive->indices.count / 3);
    rtcCommitGeometry(geometry);
    return geometry;
}

void lq_blas_build(LqBlas *hull, RTCDevice device, GCancellable *cancellable) {
    /* Refitting the old tree would be quicker, but a picture could then depend on earlier ones. */
    g_clear_pointer(&hull->tree, rtcReleaseScene);
    hull->tree = lq_tree_new(device);
    hull->revision = get_revision(hull);
    hull->center = choose_center(hull);
    for (guint i = 0; i < hull->items.count; i++) {
        if (get_item(hull, i)->primitive->topology != LQ_TOPOLOGY_TRIANGLES)
            continue;
        RTCGeometry geometry = new_triangles(device, get_item(hull, i), hull->center);
        rtcAttachGeometryByID(hull->tree, geometry, i);
        rtcReleaseGeometry(geometry);
    }
    lq_tree_commit(hull->tree, cancellable);
}

RTCScene lq_tree_new(RTCDevice device) {
    RTCScene tree = rtcNewScene(device);
    rtcSetSceneFlags(tree, RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
    return tree;
}

static bool may_go_on(void *cancellable, double done) {
    return !g_cancellable_is_cancelled(cancellable);
}

void lq_tree_commit(RTCScene tree, GCancellable *cancellable) {
    rtcSetSceneProgressMonitorFunction(tree, may_go_on, cancellable);
    rtcCommitScene(tree);
}
