/* Keeps an imported camera's clip planes from hiding the scene. Safe on any thread. */
#pragma once

#include "exchange.h"

/* Sets near and far on the sequence's own camera `id`, for a scene within `bounds`. A plane that
 * the file gave or that the user set is kept, unless it would hide all of it. So is any with keys.
 */
void lq_camera_fit_clip_planes(LqSequence **sequence, const char *id, LqBox bounds,
                               gboolean is_near_given, gboolean is_far_given, LqProblems *problems);
