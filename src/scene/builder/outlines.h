/* Finds a model's cartoon outlines, which are inverted hulls: copies of its surfaces, pushed out a
 * little and turned inside out, so that a camera sees only their far side, as a rim. Private to
 * this library. */
#pragma once

#include "scene-data.h"

/* Sets `is_outline` of each primitive, as the first node that has its mesh places it. */
void lq_outlines_mark(LqSceneData *model);
