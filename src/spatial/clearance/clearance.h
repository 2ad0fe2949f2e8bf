/* Where the view comes too near to the scene: a sphere about the camera, swept through time
 * against all that is visible, moving or not. docs/generators.md has the method and its limits. */
#pragma once

#include "obstacles.h"

/* Metres. */
#define LQ_MIN_CLEARANCE 0.001
#define LQ_MAX_CLEARANCE 1e6
#define LQ_MAX_SWEPT_FRAMES 1000000

typedef struct {
    double radius;
    LqClock clock;
    guint64 first, last; /* frames: both are swept, and all the time between them */
    const char *binding; /* in place of the view; or NULL */
} LqSweep;

/* A stretch of time throughout which a surface is inside the sphere. */
typedef struct {
    LqTime start, end; /* both are in it */
    /* At its nearest: */
    LqTime time;
    double distance;
    LqVec3 position;    /* of the camera */
    guint node;         /* that draws the surface */
    const char *camera; /* borrowed from the plan */
} LqContact;

/* Of LqContact, in order of time. NULL where it fails or is cancelled. The obstacles have been
 * partitioned for a plan that moves the same things. It can take a second, so keep it off the main
 * thread. */
GArray *lq_clearance_sweep(LqObstacles *obstacles, const LqPlan *plan, const LqSweep *sweep,
                           GCancellable *cancellable, GError **error);

/* For the editor: a sentence that names the frames, the camera by its label, and the node. The
 * caller frees it. */
char *lq_contact_describe(const LqContact *contact, const LqPlan *plan, const LqClock *clock);

/* Sweeps the view, and adds a problem for each contact: warnings, unless they `are_errors`. */
void lq_clearance_check(const LqScene *scene, const LqPlan *plan, const LqSweep *sweep,
                        gboolean are_errors, GCancellable *cancellable, LqProblems *problems);
