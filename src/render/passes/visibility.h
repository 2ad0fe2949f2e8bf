/* One posed frame as the passes see it: with no depth of field, and with every surface either there
 * or not. Any number of threads may query it. */
#pragma once

#include "cpu/rasterizer.h"
#include "pass-renderer.h"
#include "triangle-point.h"

/* Start from {0}. It holds until its ray scene is posed again. */
typedef struct {
    const LqRayScene *rays;
    LqCameraRays source;
    LqViewMesh *meshes; /* by item */
    float mask_bias;
} LqVisibility;

void lq_visibility_clear(LqVisibility *visibility);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqVisibility, lq_visibility_clear)

/* Poses the ray scene. Only with `traces` may rays be traced. */
gboolean lq_visibility_init(LqVisibility *visibility, LqRayScene *rays, const LqFrame *frame,
                            const LqView *view, const LqPassRequest *request, gboolean traces,
                            GCancellable *cancellable, GError **error);

typedef struct {
    double x, y;
} LqImagePoint;

/* What is seen at one point, or at each of up to LQ_PACKET_SIZE that lie close together. */
LqElement lq_visibility_trace_one(const LqVisibility *visibility, LqImagePoint point);
void lq_visibility_trace(const LqVisibility *visibility, const LqImagePoint *points, guint count,
                         LqElement *seen);

/* Start from {0}, and keep it from pixel to pixel: neighbours mostly share a triangle. */
typedef struct {
    LqSurfacePoint surface; /* its weights are not set */
    LqViewTriangle triangle;
    /* Of the side that is seen: the first corner's normal, and the steps to the other two. A flat
     * face's is then exactly constant, which also compresses well. */
    LqF4 normals[3];
    LqTrianglePoint exact;
    LqVec3 pixel; /* z is the depth */
} LqVisiblePoint;

/* Moves `point` to where that element is seen at `at`. FALSE where it is nothing. */
gboolean lq_visibility_locate(const LqVisibility *visibility, LqElement element, LqImagePoint at,
                              LqVisiblePoint *point);
/* The normal of the side that is seen. */
static inline LqF4 lq_visible_point_get_normal(const LqVisiblePoint *point) {
    return lq_f4_normalize(point->normals[0] + point->normals[1] * (float)point->exact.u +
                           point->normals[2] * (float)point->exact.v);
}
