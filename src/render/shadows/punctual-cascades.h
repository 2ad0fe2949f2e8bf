/* Finer shadow maps near the camera, for a point or spot light that is far away. Pure functions.
 *
 * A cascade of level n is a square on the plane of one of the light's cube faces, around the line
 * from the light to the focus. It is LQ_CASCADE_RATIO^n times smaller than the face. It moves in
 * steps of a quarter of its size, so its texels stay fixed. A point uses the finest cascade that
 * reaches it. */
#pragma once

#include "shadow-view.h"

/* On the plane, a face runs from -1 to 1. */
typedef struct {
    guint finest, count; /* the levels are `count` from `finest` down */
    double focus_x, focus_y;
    double steps_x, steps_y; /* whole steps of the finest from the middle of the face */
} LqPunctualCascades;

/* There are none where the face is fine enough, or looks away from the focus. */
LqPunctualCascades lq_punctual_cascades_place(const LqFrustum *face, LqShadowFocus focus);
LqFrustum lq_punctual_cascades_get_frustum(const LqPunctualCascades *cascades,
                                           const LqFrustum *face, guint level);
