/* Points and rectangles in a widget's coordinates. Pure functions on values. */
#pragma once

#include "math/vec.h"

typedef struct {
    double x, y;
} LqPoint;

typedef struct {
    double x, y, width, height;
} LqRect;

static inline double lq_point_distance(LqPoint a, LqPoint b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static inline LqPoint lq_point_lerp(LqPoint a, LqPoint b, double t) {
    return (LqPoint){lq_lerp(a.x, b.x, t), lq_lerp(a.y, b.y, t)};
}

/* Where `point` projects onto the line through a and b: 0 at a, and 1 at b. */
double lq_point_locate(LqPoint point, LqPoint a, LqPoint b);
double lq_point_distance_to_segment(LqPoint point, LqPoint a, LqPoint b);

/* The largest rectangle of that shape in the middle of `space`, on whole coordinates. */
LqRect lq_rect_fit(LqRect space, double aspect);
LqRect lq_rect_inset(LqRect rect, double x, double y);
gboolean lq_rect_contains(LqRect rect, LqPoint point);
