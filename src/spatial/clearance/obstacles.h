/* What a camera can run into: a scene's visible surfaces, with those that stand still kept apart
 * from those that a plan moves. BVHs are built once, so keep it for as long as the scene. It
 * belongs to one thread at a time. */
#pragma once

#include "rays/ray-scene.h"

typedef struct {
    LqScene *scene;
    LqRayScene *still;
    /* lq_obstacles_partition sets the rest. */
    LqRayScene *moving;   /* whoever needs it poses it, */
    LqPosedScene *movers; /* and the same items with no BVH, which are quicker to pose */
    gboolean *moves;      /* for each drawable */
    GPtrArray *frozen;    /* of LqRayScene: what moves, as it stands at some moments */
    LqBox bounds;         /* of the scene when it is first posed, and where it is frozen */
} LqObstacles;

LqObstacles *lq_obstacles_new(const LqScene *scene, GError **error);
void lq_obstacles_free(LqObstacles *obstacles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqObstacles, lq_obstacles_free)

/* Splits the scene by what the plan moves; call it before any query. What belongs to the node `own`
 * is left out, so that an object is not in its own way; that may be LQ_NONE. */
gboolean lq_obstacles_partition(LqObstacles *obstacles, const LqPlan *plan, guint own,
                                GError **error);
/* From now on, what moves also counts as standing where the frame has it. */
gboolean lq_obstacles_freeze(LqObstacles *obstacles, const LqFrame *frame, GError **error);

/* Among what stands still or is frozen. With nothing within `reach`, which may be infinite, the
 * hit has that distance and no drawable. */
LqRayHit lq_obstacles_find_nearest(const LqObstacles *obstacles, LqVec3 point, double reach);

/* What to call a node in a message: its name, or that of its nearest named ancestor. Borrowed. */
const char *lq_obstacles_get_name(const LqWorld *world, guint node);
