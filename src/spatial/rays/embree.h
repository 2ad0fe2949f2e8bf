/* Embree 3 or 4, whichever the build found. All that differs between them is in this file. Errors
 * stay with the device, for the calling thread, until lq_embree_check takes them. */
#pragma once

#include "base/error.h"

#if LQ_EMBREE_MAJOR == 3
#include <embree3/rtcore.h>
#define LQ_EMBREE_QUERY_FILTER RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION
typedef struct RTCIntersectContext LqEmbreeContext;
#else
#include <embree4/rtcore.h>
#define LQ_EMBREE_QUERY_FILTER RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS
typedef struct RTCRayQueryContext LqEmbreeContext;
#endif

/* Embree hands `context` to the filter and to user geometry, so a caller makes it the first member
 * of its own query. This function initialises it. `filter` may be NULL. */
static inline gboolean lq_embree_intersect(RTCScene bvh, LqEmbreeContext *context,
                                           RTCFilterFunctionN filter, struct RTCRayHit *ray_hit) {
    ray_hit->hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if LQ_EMBREE_MAJOR == 3
    rtcInitIntersectContext(context);
    context->filter = filter;
    rtcIntersect1(bvh, context, ray_hit);
#else
    rtcInitRayQueryContext(context);
    rtcIntersect1(bvh, ray_hit,
                  &(struct RTCIntersectArguments){RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER,
                                                  RTC_FEATURE_FLAG_ALL, context, filter});
#endif
    return ray_hit->hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

static inline gboolean lq_embree_is_occluded(RTCScene bvh, LqEmbreeContext *context,
                                             RTCFilterFunctionN filter, struct RTCRay *ray) {
#if LQ_EMBREE_MAJOR == 3
    rtcInitIntersectContext(context);
    context->filter = filter;
    rtcOccluded1(bvh, context, ray);
#else
    rtcInitRayQueryContext(context);
    rtcOccluded1(bvh, ray,
                 &(struct RTCOccludedArguments){RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER,
                                                RTC_FEATURE_FLAG_ALL, context, filter});
#endif
    return ray->tfar < 0;
}

/* Leaves a negative `tfar` in each ray that is occluded. */
static inline void lq_embree_occlude8(const int valid[8], RTCScene bvh, LqEmbreeContext *context,
                                      RTCFilterFunctionN filter, gboolean is_coherent,
                                      struct RTCRay8 *rays) {
#if LQ_EMBREE_MAJOR == 3
    rtcInitIntersectContext(context);
    context->filter = filter;
    context->flags = is_coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : 0;
    rtcOccluded8(valid, bvh, context, rays);
#else
    enum RTCRayQueryFlags flags =
        RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER | (is_coherent ? RTC_RAY_QUERY_FLAG_COHERENT : 0);
    rtcInitRayQueryContext(context);
    rtcOccluded8(valid, bvh, rays,
                 &(struct RTCOccludedArguments){flags, RTC_FEATURE_FLAG_ALL, context, filter});
#endif
}

static inline void lq_embree_intersect8(const int valid[8], RTCScene bvh, LqEmbreeContext *context,
                                        RTCFilterFunctionN filter, struct RTCRayHit8 *rays) {
#if LQ_EMBREE_MAJOR == 3
    rtcInitIntersectContext(context);
    context->filter = filter;
    context->flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect8(valid, bvh, context, rays);
#else
    rtcInitRayQueryContext(context);
    rtcIntersect8(valid, bvh, rays,
                  &(struct RTCIntersectArguments){RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER |
                                                      RTC_RAY_QUERY_FLAG_COHERENT,
                                                  RTC_FEATURE_FLAG_ALL, context, filter});
#endif
}

/* With as many threads as the thread pool. NULL on failure, which lq_embree_check names. */
RTCDevice lq_embree_new_device(void);
gboolean lq_embree_check(RTCDevice device, GCancellable *cancellable, GError **error);

/* An empty BVH that is watertight and calls a query's filter. */
RTCScene lq_embree_new_bvh(RTCDevice device);
/* Commits the geometry, and hands it over to the BVH. */
void lq_embree_attach(RTCScene bvh, RTCGeometry geometry, guint id);
/* Cancelling leaves an error with the device. */
void lq_embree_commit(RTCScene bvh, GCancellable *cancellable);
