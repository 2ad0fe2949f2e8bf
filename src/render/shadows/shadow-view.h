/* What the camera sees of a stage, for placing shadow maps. Pure functions. */
#pragma once

#include "draw-list.h"

/* Shadow maps lie around the camera in rings, each this many times as large as the one before. */
#define LQ_RING_RATIO 3
/* A ring moves in steps of a quarter of its size, so what it follows is within an eighth of its
 * centre. A little more is left for the filter. */
#define LQ_RING_STEPS 4
#define LQ_RING_REACH 0.37

/* `draws` are those that the camera's frustum sees. */
typedef struct {
    const LqCamera *camera;
    const LqFrustum *frustum;
    const GArray *draws;
    gboolean is_draft; /* as LqRenderRequest's */
} LqShadowView;

/* Around all that the camera could see within `reach` of itself, which may be infinite. */
LqBox lq_shadow_view_get_bounds(const LqShadowView *sight, double reach);
gboolean lq_shadow_view_sees_within(const LqShadowView *sight, double reach);

/* The ball in which shadows are seen largest. */
typedef struct {
    LqVec3 center;
    double radius;
} LqShadowFocus;

/* Something must be seen. Turning a perspective camera does not move its focus. */
LqShadowFocus lq_shadow_view_get_focus(const LqShadowView *sight, const LqPosedScene *stage);
