/* Ways to move a view. None of them rolls it, so a level horizon stays level, and none changes its
 * lens. Pure functions on values. */
#pragma once

#include "screen.h"

/* Turns right about the World's up axis, and up until just short of vertical. Radians. */
LqView lq_navigate_look(LqView view, double right, double up);
/* The same turn, about the point `depth` metres ahead, which keeps its place in the image. */
LqView lq_navigate_orbit(LqView view, double depth, double right, double up);
/* Of `heading`, x is the view's right, y the World's up and z the view's forward. */
LqView lq_navigate_fly(LqView view, LqVec3 heading, double metres);
/* Slides so that what is `depth` metres ahead moves by `offset` on the screen. */
LqView lq_navigate_pan(const LqScreen *screen, double depth, LqPoint offset);
/* Keeps the direction, and stands where the sphere is in the middle and just fits. */
LqView lq_navigate_frame(const LqScreen *screen, LqVec3 center, double radius);

/* Above zero: 5 m for an empty scene. */
double lq_navigate_get_radius(LqBox scene);
/* Metres a second that suit a scene of this size. */
double lq_navigate_get_speed(LqBox scene);
/* For the free view at `position`: it clips nothing of the scene. */
LqLens lq_navigate_get_lens(LqBox scene, LqVec3 position);
/* The unit direction behind a camera, a little up and to its right. */
LqVec3 lq_navigate_get_back_direction(const LqView *camera);
/* A level view from behind a camera, which looks at something `depth` metres away. It steps back
 * less than `space` metres. */
LqView lq_navigate_step_back(LqView camera, double depth, double space);
