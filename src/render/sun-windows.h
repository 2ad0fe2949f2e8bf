/* Where a sun's shadow maps lie. Pure functions.
 *
 * Each map is a square window seen along the light. Its size and centre come from coarse steps
 * that are fixed in the World, so its texels stand still, and it seldom has to be drawn again,
 * while the camera moves. */
#pragma once

#include "stage.h"

#define LQ_SUN_MAP_SIZE 2048
#define LQ_SUN_MAX_WINDOWS 7

typedef struct {
    LqVec3 center;      /* in parts along the sun's axes */
    double size, depth; /* metres across, and along the light */
    double reach;       /* it serves points no farther than this from the camera */
    guint slot;         /* below LQ_SUN_MAX_WINDOWS; a window keeps it from frame to frame */
} LqSunWindow;

/* Finest first. A point uses the first window that reaches and holds it. */
typedef struct {
    LqSunWindow items[LQ_SUN_MAX_WINDOWS];
    guint count;
} LqSunWindows;

/* What the camera sees: `draws` are those of its frustum. */
typedef struct {
    const LqView *view;
    double width, height;
    const GArray *draws;
} LqSight;

LqSunWindows lq_sun_windows_place(const LqAxes *sun, const LqStage *stage, const LqSight *sight);
LqFrustum lq_sun_window_get_frustum(const LqSunWindow *window, const LqAxes *sun);
