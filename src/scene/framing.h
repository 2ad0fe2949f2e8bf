/* The camera and exposure of a new sequence. Pure functions, private to this library. */
#pragma once

#include "scene.h"

/* From the front, a little above and to the right, with all of `bounds` inside even a square
 * image, and clipping planes that suit its size. */
LqView lq_view_frame_bounds(LqBox bounds);

/* The stops that expose the scene's lights normally; 0 if that is within one stop. */
double lq_scene_estimate_exposure(const LqScene *scene, const LqFrame *frame);
