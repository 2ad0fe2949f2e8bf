/* The camera and exposure of a new sequence. Pure functions. */
#pragma once

#include "scene.h"

/* Of all that is visible, at several times of the sequence. */
LqBox lq_scene_find_swept_bounds(const LqScene *scene, const LqSequence *sequence);

/* Widens the planes to suit a scene of that radius, which reaches to `farthest` from the camera. */
void lq_lens_fit_clip_planes(LqLens *lens, double radius, double farthest);

/* From the front, a little above and to the right, with all of `bounds` inside even a square
 * image, and clipping planes that suit its size. */
LqView lq_view_frame_bounds(LqBox bounds);

/* The stops that expose the scene's lights normally; 0 if that is within one stop. */
double lq_scene_estimate_exposure(const LqScene *scene, const LqFrame *frame);
