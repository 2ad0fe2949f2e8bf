/* Places a sun's cascaded shadow maps. Pure functions.
 *
 * Each cascade is a square seen along the light. Its size and centre snap to coarse steps that are
 * fixed in the World. So while the camera moves its texels stay put, and it is seldom redrawn. */
#pragma once

#include "shadow-view.h"

#define LQ_SUN_MAP_SIZE 2048
#define LQ_SUN_SLOTS (LQ_SUN_MAX_NESTED + 2)

typedef struct {
    LqVec3 center;      /* in components along the sun's axes */
    double size, depth; /* metres across, and along the light */
    guint slot;         /* below LQ_SUN_SLOTS; a cascade keeps it from frame to frame */
} LqSunCascade;

/* In this order: the nested cascades around the camera, smallest first; one that holds all that is
 * seen; and perhaps one for the subject, which is the small objects in a scene that also has a huge
 * one, such as a ground plane. A point uses the first that reaches it, unless the subject's holds
 * it and is finer. */
typedef struct {
    LqSunCascade items[LQ_SUN_SLOTS];
    guint count; /* 0 where nothing is seen */
    guint nested_count;
    gboolean has_subject;
} LqSunCascades;

LqSunCascades lq_sun_cascades_place(const LqAxes *sun, const LqPosedScene *posed,
                                    const LqShadowView *shadow_view);
/* How far from the camera cascade `index` may be used. */
double lq_sun_cascades_get_reach(const LqSunCascades *cascades, guint index);
LqFrustum lq_sun_cascade_get_frustum(const LqSunCascade *cascade, const LqAxes *sun);
