/* What a picture is taken with: a rigid pose in the World, and a lens. Plain values. */
#pragma once

#include "base/vec.h"

typedef enum { LQ_PROJECTION_PERSPECTIVE, LQ_PROJECTION_ORTHOGRAPHIC } LqProjection;

typedef struct {
    LqProjection projection;
    double fov_y;        /* radians over the image's full height */
    double ortho_height; /* metres over the image's full height */
    double near, far;
    double shift_x, shift_y; /* the principal point's offset right and down, in image heights */
    guint sensor;            /* indexes lq_sensor_names; gives fov_y its focal length */
    gboolean depth_of_field;
    double focus_distance, f_stop;
} LqLens;

typedef struct {
    LqVec3 translation;
    LqQuat rotation;
    LqLens lens;
} LqView;

#define LQ_SENSOR_COUNT 8
/* As files name them. Each ends with NULL. */
extern const char *const lq_projection_names[3];
extern const char *const lq_sensor_names[LQ_SENSOR_COUNT + 1];
extern const LqLens lq_default_lens;

/* Pixels; the origin is the top left corner, and pixel centres are at +0.5. For an orthographic
 * lens `focal` is pixels a metre. */
typedef struct {
    double focal, center_x, center_y;
} LqIntrinsics;

LqIntrinsics lq_lens_get_intrinsics(const LqLens *lens, double width, double height);
/* Millimetres, with the image's height spanning the sensor's. */
double lq_lens_get_focal_length(const LqLens *lens);
double lq_sensor_get_fov_y(guint sensor, double focal_length);
/* `aspect` is width over height. */
double lq_lens_get_fov_x(const LqLens *lens, double aspect);

/* x and y in pixels, z in metres along the view axis. Only z holds for a point that a perspective
 * view has behind it. */
LqVec3 lq_view_project(const LqView *view, LqVec3 point, double width, double height);
/* The reverse. */
LqVec3 lq_view_unproject(const LqView *view, LqVec3 pixel, double width, double height);

/* Translation and lens linearly, rotation by slerp. What cannot be mixed is b's from 0.5 on. */
LqView lq_view_mix(const LqView *a, const LqView *b, double alpha);
