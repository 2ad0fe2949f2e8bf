/* One posed frame as the passes see it: through a pinhole, with every surface either there or not.
 * Any number of threads may look. */
#pragma once

#include "landmark.h"
#include "trace/scenery.h"
#include "truth.h"

/* Start from {0}. It holds until its scenery is posed again. */
typedef struct {
    const LqScenery *scenery;
    LqEye eye;
    LqPosture *postures; /* by piece; those of hidden ones mean nothing */
    float mask_bias;
} LqLookout;

void lq_lookout_clear(LqLookout *lookout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqLookout, lq_lookout_clear)

/* Poses the scenery. */
gboolean lq_lookout_open(LqLookout *lookout, LqScenery *scenery, const LqFrame *frame,
                         const LqView *view, const LqTruthRequest *request,
                         GCancellable *cancellable, GError **error);

typedef struct {
    LqSpot spot;
    guint piece;
    LqLandmark landmark;
    LqVec3 pixel; /* z is the depth */
} LqGlimpse;

/* What is seen at that point of the image; FALSE where nothing is. */
gboolean lq_lookout_find(const LqLookout *lookout, double x, double y, LqGlimpse *out);
/* The normal of the side that is seen. */
LqF4 lq_lookout_get_normal(const LqLookout *lookout, const LqGlimpse *glimpse);
