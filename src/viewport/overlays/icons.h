/* The icons that mark cameras and lights, which have no surface to draw. It needs no display. */
#pragma once

#include "scene.h"
#include "screen.h"

/* In the widget's units. */
#define LQ_ICON_RADIUS 13

/* Its pointers are the frame's plan's. */
typedef struct {
    const char *name;
    const char *binding;  /* a bound camera's, else NULL */
    guint node;           /* LQ_NONE for a camera of the sequence */
    LqView view;          /* its pose, and a camera's lens */
    const LqLight *light; /* NULL for a camera */
    LqVec3 color;         /* a light's, now */
} LqIcon;

/* Of LqIcon, as `frame` poses the scene. The caller releases the array. */
GArray *lq_icons_list(const LqScene *scene, const LqFrame *frame);
/* The nearest one that is drawn over the point: borrowed, or NULL. */
const LqIcon *lq_icons_find(const GArray *icons, const LqScreen *screen, LqPoint point);
