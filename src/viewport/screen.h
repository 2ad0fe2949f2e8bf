/* A camera (camera/camera.h) whose image is a rectangle of a widget. Pure functions on values. */
#pragma once

#include "camera/camera.h"
#include "rect.h"

typedef struct {
    LqView view;
    LqRect rect;
} LqScreen;

gboolean lq_view_equal(const LqView *a, const LqView *b);

/* Metres along the view axis. */
double lq_screen_get_depth(const LqScreen *screen, LqVec3 position);
/* The metres that one unit of the widget spans at that depth. */
double lq_screen_get_pixel_size(const LqScreen *screen, double depth);
/* The unit direction in which the position is seen. */
LqVec3 lq_screen_get_direction(const LqScreen *screen, LqVec3 position);
LqRay lq_screen_get_ray(const LqScreen *screen, LqPoint point);
/* FALSE before the near plane. The point may lie outside the rectangle. */
gboolean lq_screen_project(const LqScreen *screen, LqVec3 position, LqPoint *out);
/* From the projected position to the point. Infinite before the near plane. */
double lq_screen_get_distance(const LqScreen *screen, LqVec3 position, LqPoint point);
/* The ends of the segment's visible part. FALSE if it has none. */
gboolean lq_screen_project_segment(const LqScreen *screen, LqVec3 a, LqVec3 b, LqPoint out[2]);
