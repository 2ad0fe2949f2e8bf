/* One posed frame as the passes see it: with no depth of field, and with every surface either there
 * or not. Any number of threads may query it. */
#pragma once

#include "pass-renderer.h"
#include "rays/ray-scene.h"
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

/* Poses the ray scene. */
gboolean lq_visibility_init(LqVisibility *visibility, LqRayScene *rays, const LqFrame *frame,
                            const LqView *view, const LqPassRequest *request,
                            GCancellable *cancellable, GError **error);

typedef struct {
    LqSurfacePoint surface;
    LqTrianglePoint exact;
    LqVec3 pixel; /* z is the depth */
} LqVisiblePoint;

/* What is seen at that point of the image; FALSE where nothing is. */
gboolean lq_visibility_find(const LqVisibility *visibility, double x, double y,
                            LqVisiblePoint *out);
/* The normal of the side that is seen. */
LqF4 lq_visibility_get_normal(const LqVisibility *visibility, const LqVisiblePoint *seen);
