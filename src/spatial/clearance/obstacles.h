/* What a camera can run into: a scene's visible triangles, with those that stand still kept apart
 * from those that a plan moves. Meshes are prepared once, so keep it for as long as the scene. It
 * belongs to one thread at a time. */
#pragma once

#include "rays/ray-scene.h"

typedef struct {
    LqScene *scene;
    LqRayScene *still;
    LqRayScene *moving; /* whoever needs it poses it */
    gboolean *moves;    /* for each drawable */
    GPtrArray *frozen;  /* of LqRayScene: what moves, as it stands at some moments */
    LqBox bounds;       /* of the scene when it is first posed */
} LqObstacles;

LqObstacles *lq_obstacles_new(const LqScene *scene, GError **error);
void lq_obstacles_free(LqObstacles *obstacles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqObstacles, lq_obstacles_free)

/* Sorts the scene by what the plan moves. What belongs to the node `own` is left out, so that a
 * thing is not in its own way; that may be LQ_NONE. */
gboolean lq_obstacles_partition(LqObstacles *obstacles, const LqPlan *plan, guint own,
                                GError **error);
/* From now on, what moves also counts as standing where the frame has it. */
gboolean lq_obstacles_freeze(LqObstacles *obstacles, const LqFrame *frame, GError **error);

/* Among what stands still or is frozen. With nothing within `reach`, which may be infinite, the
 * hit has that distance and no drawable. */
LqRayHit lq_obstacles_find_nearest(const LqObstacles *obstacles, LqVec3 point, double reach);

/* What to call a node in a message: its name, or the nearest above it. Borrowed. */
const char *lq_obstacles_get_name(const LqWorld *world, guint node);
