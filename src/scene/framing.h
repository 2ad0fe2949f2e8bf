/* First guesses at how to look at a scene. Pure functions, private to this room. */
#pragma once

#include "scene.h"

/* From the front, a little above and to the right, with all of `bounds` inside even a square
 * image, and clipping planes that suit its size. */
LqView lq_view_frame_bounds(LqBox bounds);

/* The stops that bring the scene's lights to a normal picture; 0 where they are near that. */
double lq_scene_estimate_exposure(const LqScene *scene, const LqFrame *frame);
