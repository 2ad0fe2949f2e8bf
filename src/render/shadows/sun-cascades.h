/* Where a sun's shadow maps lie. Pure functions.
 *
 * Each map is a square cascade seen along the light. Its size and centre come from coarse steps
 * that are fixed in the World, so its texels stand still, and it seldom has to be drawn again,
 * while the camera moves. */
#pragma once

#include "shadow-view.h"

#define LQ_SUN_MAP_SIZE 2048
#define LQ_SUN_MAX_NESTED 5
#define LQ_SUN_SLOTS (LQ_SUN_MAX_NESTED + 2)

typedef struct {
    LqVec3 center;      /* in components along the sun's axes */
    double size, depth; /* metres across, and along the light */
    guint slot;         /* below LQ_SUN_SLOTS; a cascade keeps it from frame to frame */
} LqSunCascade;

/* First come the cascades, around the camera, each LQ_CASCADE_RATIO times as large as the one
 * before and reaching as much farther. Then one cascade holds the whole of what is seen. Last may
 * come one on the subject: the small things in a scene that also has a huge one, such as a ground
 * plane. A point uses the first cascade that reaches it, or else the whole, unless the subject's
 * cascade holds it and is finer. */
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
