/* Keeps an imported camera's clip planes from hiding the scene. Safe on any thread. */
#pragma once

#include "exchange.h"

/* Sets near and far on the sequence's own camera `id`, for a scene within `bounds`. Planes that the
 * file gave (`are_given`) or that the user set are kept, unless they would hide all of it. */
void lq_camera_fit_clip_planes(LqSequence **sequence, const char *id, LqBox bounds,
                               gboolean are_given, LqProblems *problems);
