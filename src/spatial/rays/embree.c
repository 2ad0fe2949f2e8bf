#include "embree.h"

#include "threads/thread-pool.h"

RTCDevice lq_embree_new_device(void) {
    g_autofree char *options = g_strdup_printf("threads=%u", lq_thread_pool_get_size());
    return rtcNewDevice(options);
}

gboolean lq_embree_check(RTCDevice device, GCancellable *cancellable, GError **error) {
    enum RTCError code = rtcGetDeviceError(device);
    if (code != RTC_ERROR_NONE && g_cancellable_set_error_if_cancelled(cancellable, error))
        return FALSE;
    if (code == RTC_ERROR_OUT_OF_MEMORY)
        return lq_fail(error, LQ_ERROR_FAILED, _("Embree ran out of memory (error %d)"), (int)code);
    return code == RTC_ERROR_NONE ||
           lq_fail(error, LQ_ERROR_FAILED, _("Embree failed with error %d"), (int)code);
}

RTCScene lq_embree_new_bvh(RTCDevice device) {
    RTCScene bvh = rtcNewScene(device);
    rtcSetSceneFlags(bvh, RTC_SCENE_FLAG_ROBUST | LQ_EMBREE_QUERY_FILTER);
    return bvh;
}

void lq_embree_attach(RTCScene bvh, RTCGeometry geometry, guint id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(bvh, geometry, id);
    rtcReleaseGeometry(geometry);
}

static bool is_not_cancelled(void *cancellable, double done) {
    return !g_cancellable_is_cancelled(cancellable);
}

void lq_embree_commit(RTCScene bvh, GCancellable *cancellable) {
    rtcSetSceneProgressMonitorFunction(bvh, is_not_cancelled, cancellable);
    rtcCommitScene(bvh);
}
