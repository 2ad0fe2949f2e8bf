/* What the camera sees of a posed scene, for placing shadow maps. Pure functions. */
#pragma once

#include "draw-list.h"

/* Shadow maps lie around the camera in cascades, each this many times as large as the one before.
 */
#define LQ_CASCADE_RATIO 3
/* A cascade moves in steps of a quarter of its size, so what it follows is within an eighth of its
 * centre. A little more is left for the filter. */
#define LQ_CASCADE_STEPS 4
#define LQ_CASCADE_REACH 0.37

/* `draws` are those that the camera's frustum sees. */
typedef struct {
    const LqCamera *camera;
    const LqFrustum *frustum;
    const GArray *draws;
    gboolean is_draft; /* as LqRenderRequest's */
} LqShadowView;

/* Around all that the camera could see within `reach` of itself, which may be infinite. */
LqBox lq_shadow_view_get_bounds(const LqShadowView *shadow_view, double reach);
gboolean lq_shadow_view_sees_within(const LqShadowView *shadow_view, double reach);

/* The ball in which shadows are seen largest. */
typedef struct {
    LqVec3 center;
    double radius;
} LqShadowFocus;

/* Something must be seen. Turning a perspective camera does not move its focus. */
LqShadowFocus lq_shadow_view_get_focus(const LqShadowView *shadow_view, const LqPosedScene *posed);
