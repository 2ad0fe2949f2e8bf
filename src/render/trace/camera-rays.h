/* The rays of a camera that stands at the origin. Pure functions on values. */
#pragma once

#include "camera/camera.h"
#include "float4.h"
#include "sampling.h"

/* A pixel's centre. A rasteriser gives a centre on an edge to the triangle right of it, or else
 * below it, so this lies a hair that way. */
#define LQ_PIXEL_CENTER ((LqSample2D){0.5F + 0x1p-10F, 0.5F + 0x1p-12F})

/* The points `origin + t * direction` for t from `start` to `end`. */
typedef struct {
    LqF4 origin, direction;
    float start, end;
} LqRayF;

typedef struct {
    LqCamera camera;
    LqF4 right, down, ahead; /* units */
    float aperture;          /* its radius in metres */
} LqCameraRays;

LqCameraRays lq_camera_rays_from_view(const LqView *view, guint width, guint height);

/* Through a point of the image, from the near plane to the far one. `disc` is a point of the disc
 * of radius 1. The direction is a unit. */
LqRayF lq_camera_rays_generate(const LqCameraRays *eye, double x, double y, LqSample2D disc);
