/* What the camera sees of a posed scene, for placing shadow maps. Pure functions. */
#pragma once

#include "cascade-layout.h"
#include "draw-list.h"

/* All borrowed. `draws` is the draw list of the camera's frustum. */
typedef struct {
    const LqCamera *camera;
    const LqFrustum *frustum;
    const GArray *draws;
    gboolean is_draft; /* as LqRenderRequest's */
} LqShadowView;

gboolean lq_shadow_view_sees_within(const LqShadowView *shadow_view, double reach);

/* The sphere in which shadows appear largest in the image. */
typedef struct {
    LqVec3 center;
    double radius;
} LqShadowFocus;

/* The draw list must not be empty. Turning a perspective camera does not move its focus. */
LqShadowFocus lq_shadow_view_get_focus(const LqShadowView *shadow_view, const LqPosedScene *posed);
