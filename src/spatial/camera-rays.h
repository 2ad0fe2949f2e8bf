/* A camera's rays in binary32: in the World's axes, but relative to the camera. Pure functions on
 * values. */
#pragma once

#include "camera/camera.h"
#include "float4.h"

/* Where a ray stands for a pixel's centre. A rasteriser gives a centre on an edge to the triangle
 * right of it, or else below it, so this lies a hair that way. */
#define LQ_PIXEL_CENTER_X (0.5F + 0x1p-10F)
#define LQ_PIXEL_CENTER_Y (0.5F + 0x1p-12F)

/* The points `origin + t * direction` for t from `start` to `end`. */
typedef struct {
    LqF4 origin, direction;
    float start, end;
} LqRayF;

typedef struct {
    LqCamera camera;
    LqF4 right, down, ahead; /* unit vectors */
    float aperture;          /* its radius in metres */
} LqCameraRays;

LqCameraRays lq_camera_rays_from_view(const LqView *view, guint width, guint height);

/* Through a point of the image, from the near plane to the far one, with a unit direction. It
 * leaves the aperture at (lens_x, lens_y), in a disc of radius 1. */
LqRayF lq_camera_rays_generate(const LqCameraRays *source, double x, double y, float lens_x,
                               float lens_y);
