/* All that a frame draws, arranged to answer rays. Everything is measured from the camera, in the
 * World's axes, so binary32 is as exact far from the origin as near it.
 *
 * One thread poses a scenery; between poses any number may cast. What they find depends on the
 * last pose alone. */
#pragma once

#include "camera-rays.h"
#include "ray-item.h"

typedef struct LqScenery LqScenery;

/* Keeps the scene alive, and shares textures with `before`, which may be NULL. */
LqScenery *lq_scenery_new(const LqScene *scene, LqTextureChoice choice, const LqScenery *before,
                          const LqMonitor *monitor, GError **error);
void lq_scenery_free(LqScenery *scenery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqScenery, lq_scenery_free)

/* An estimate of the bytes that one takes. */
guint64 lq_scenery_measure(const LqScene *scene, LqTextureChoice choice);

/* `eye` stands at `origin`. A mesh's tree is built when it is first visible, and again only when
 * its vertices move. After FALSE, cast nothing until a pose succeeds. */
gboolean lq_scenery_pose(LqScenery *scenery, const LqFrame *frame, LqVec3 origin,
                         const LqCameraRays *eye, GCancellable *cancellable, GError **error);
/* How many trees of meshes it has built. */
guint64 lq_scenery_count_builds(const LqScenery *scenery);

typedef LQ_LIST_OF(LqRayItem) LqRayItems;

/* The same ones, at the same addresses, in every pose. */
LqRayItems lq_scenery_get_pieces(const LqScenery *scenery);

/* Whether a ray ends at this spot of a sheer piece. It is asked in no order along the ray. */
typedef gboolean (*LqAnyHitFunc)(gpointer data, const LqSurfacePoint *spot);

typedef struct {
    LqRayF beam;
    /* Sight passes through the back of a one-sided surface, and meets points and lines. Light does
     * neither, as in the raster profile's shadows. */
    gboolean is_sight;
    LqAnyHitFunc stops;
    gpointer data;
} LqRayQuery;

/* The nearest spot that stops the probe, and the beam's t there. */
gboolean lq_scenery_cast(const LqScenery *scenery, const LqRayQuery *probe, LqSurfacePoint *spot,
                         float *distance);
/* Whether any triangle stops it. */
gboolean lq_scenery_blocks(const LqScenery *scenery, const LqRayQuery *probe);
