/* What a picture is taken with: a rigid pose in the World, and a lens. Plain values. */
#pragma once

#include "model/channels.h"

typedef enum { LQ_PROJECTION_PERSPECTIVE, LQ_PROJECTION_ORTHOGRAPHIC } LqProjection;

typedef struct {
    LqVec3 translation;
    LqQuat rotation;
    LqLens lens;
} LqView;

#define LQ_SENSOR_COUNT 8
/* As files name them. Each ends with NULL. */
extern const char *const lq_projection_names[3];
extern const char *const lq_sensor_names[LQ_SENSOR_COUNT + 1];

/* Millimetres, with the image's height spanning the sensor's. */
double lq_lens_get_focal_length(const LqLens *lens);
double lq_sensor_get_fov_y(guint sensor, double focal_length);
/* The field of view of a side `ratio` times as long: fov_x, from fov_y and width over height. */
double lq_fov_convert(double fov, double ratio);

/* Translation and lens linearly, rotation by slerp. What cannot be mixed is b's from 0.5 on. */
LqView lq_view_mix(const LqView *a, const LqView *b, double alpha);

static inline LqVec3 lq_view_get_forward(const LqView *view) {
    return lq_quat_rotate(view->rotation, (LqVec3){0, 0, -1});
}
