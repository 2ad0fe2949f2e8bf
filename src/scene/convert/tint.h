/* Vertex colours on their way to assimp. Private to this library; any thread. */
#pragma once

#include <glib.h>

/* Raises `*brightest` to the colour's largest part. */
void lq_tint_survey(float *brightest, const float color[3]);
/* Brings a colour to the range 0 to 1. Files do not say whether theirs end at 1, 255 or 65535, so
 * that is judged from their brightest part. `is_coded` is for integers, which never end at 1. */
void lq_tint_normalize(float color[3], float brightest, gboolean is_coded);
/* assimp welds vertices that differ only in colour. It keeps them apart if they have these texture
 * coordinates, which a mesh with no texture is free to take. */
void lq_tint_make_uv(const float color[3], float uv[2]);
