/* Where the view comes too near to the scene: a sphere about the camera, swept through time
 * against all that is visible, moving or not. docs/generators.md has the method and its limits.
 * Safe on any thread. */
#pragma once

#include "scene.h"

/* Metres. */
#define LQ_MIN_CLEARANCE 0.001
#define LQ_MAX_CLEARANCE 1e6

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

/* Of LqContact, in order of time, from `first` to `last` with both included. NULL where it fails
 * or is cancelled. It can take a second, so keep it off the main thread. */
GArray *lq_clearance_sweep(const LqScene *scene, const LqPlan *plan, double radius, LqTime first,
                           LqTime last, GCancellable *cancellable, GError **error);

/* A sentence that names the frames, the camera and the node. The caller frees it. */
char *lq_contact_describe(const LqContact *contact, const LqPlan *plan, const LqClock *clock);
