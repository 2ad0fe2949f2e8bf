/* Where a sun's shadow maps lie. Pure functions.
 *
 * Each map is a square window seen along the light. Its size and centre come from coarse steps
 * that are fixed in the World, so its texels stand still, and it seldom has to be drawn again,
 * while the camera moves. */
#pragma once

#include "shadow-view.h"

#define LQ_SUN_MAP_SIZE 2048
#define LQ_SUN_MAX_RINGS 5
#define LQ_SUN_SLOTS (LQ_SUN_MAX_RINGS + 2)

typedef struct {
    LqVec3 center;      /* in parts along the sun's axes */
    double size, depth; /* metres across, and along the light */
    guint slot;         /* below LQ_SUN_SLOTS; a window keeps it from frame to frame */
} LqSunCascade;

/* First come the rings, around the camera, each LQ_RING_RATIO times as large as the one before
 * and reaching as much farther. Then one window holds the whole of what is seen. Last may come one
 * on the subject: the small things in a scene that also has a huge one, such as a ground plane. A
 * point uses the first ring that reaches it, or else the whole, unless the subject's window holds
 * it and is finer. */
typedef struct {
    LqSunCascade items[LQ_SUN_SLOTS];
    guint count; /* 0 where nothing is seen */
    guint ring_count;
    gboolean has_subject;
} LqSunCascades;

LqSunCascades lq_sun_cascades_place(const LqAxes *sun, const LqPosedScene *stage,
                                    const LqShadowView *sight);
/* How far from the camera window `index` may be used. */
double lq_sun_cascades_get_reach(const LqSunCascades *windows, guint index);
LqFrustum lq_sun_cascade_get_frustum(const LqSunCascade *window, const LqAxes *sun);
