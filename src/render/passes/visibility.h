/* One posed frame as the passes see it: through a pinhole, with every surface either there or not.
 * Any number of threads may look. */
#pragma once

#include "pass-renderer.h"
#include "trace/scenery.h"
#include "triangle-point.h"

/* Start from {0}. It holds until its scenery is posed again. */
typedef struct {
    const LqScenery *scenery;
    LqCameraRays eye;
    LqViewMesh *postures; /* by piece; those of hidden ones mean nothing */
    float mask_bias;
} LqVisibility;

void lq_visibility_clear(LqVisibility *lookout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqVisibility, lq_visibility_clear)

/* Poses the scenery. */
gboolean lq_visibility_init(LqVisibility *lookout, LqScenery *scenery, const LqFrame *frame,
                            const LqView *view, const LqPassRequest *request,
                            GCancellable *cancellable, GError **error);

typedef struct {
    LqSurfacePoint spot;
    guint piece;
    LqTrianglePoint landmark;
    LqVec3 pixel; /* z is the depth */
} LqVisiblePoint;

/* What is seen at that point of the image; FALSE where nothing is. */
gboolean lq_visibility_find(const LqVisibility *lookout, double x, double y, LqVisiblePoint *out);
/* The normal of the side that is seen. */
LqF4 lq_visibility_get_normal(const LqVisibility *lookout, const LqVisiblePoint *glimpse);
