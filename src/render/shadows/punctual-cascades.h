/* Finer shadow maps for a lamp that is far from what the camera is near. Pure functions.
 *
 * A ring of level n is a square on the plane of one of the lamp's faces, LQ_RING_RATIO^n times as
 * small as the face, around the line from the lamp to the focus. It moves in steps of a quarter of
 * its size, so its texels stand still. A point uses the finest ring that reaches it. */
#pragma once

#include "shadow-view.h"

#define LQ_LAMP_MAX_RINGS 4

/* On the plane, a face runs from -1 to 1. */
typedef struct {
    guint finest, count; /* the levels are `count` from `finest` down */
    double focus_x, focus_y;
    double steps_x, steps_y; /* whole: how far the finest has moved from the middle of the face */
} LqPunctualCascades;

/* There are none where the face is fine enough, or looks away from the focus. */
LqPunctualCascades lq_punctual_cascades_place(const LqFrustum *face, LqShadowFocus focus);
LqFrustum lq_punctual_cascades_get_frustum(const LqPunctualCascades *rings, const LqFrustum *face,
                                           guint level);
