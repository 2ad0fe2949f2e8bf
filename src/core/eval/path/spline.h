/* The shape of a path: a cubic for each pair of neighbouring points. Pure functions on values. */
#pragma once

#include "eval/curve/cubic.h"

/* Metres: points nearer than this are one. */
#define LQ_SAME_POINT 1e-9

/* The cubics give the offset from `start`, so a path far from the origin keeps its digits. */
typedef struct {
    LqVec3 start;
    LqCubic x, y, z;
    gboolean starts_at_cusp; /* the path reverses there */
} LqSegment;

typedef struct {
    LqSegment *segments; /* the caller frees them; there are none if the path never moves */
    guint count;
    gboolean closed;
    LqVec3 last_point;
    guint repeated_points;
} LqSpline;

LqSpline lq_spline_new(const LqPath *path);

LqVec3 lq_segment_get_offset(const LqSegment *segment, double u);
double lq_segment_get_speed(const LqSegment *segment, double u);
/* A unit vector. */
LqVec3 lq_segment_get_tangent(const LqSegment *segment, double u);
/* The length between two parameters, by one five-point Gauss-Legendre rule. */
double lq_segment_measure(const LqSegment *segment, double from, double to);
/* The parameters `within` at which it heads straight up or down, if there are any. */
gboolean lq_segment_find_vertical(const LqSegment *segment, LqInterval within, LqInterval *out);
