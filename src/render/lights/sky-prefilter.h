/* Precomputed tables for image-based lighting. Pure functions. */
#pragma once

#include "scene.h"

/* Level n of a blurred panorama is what a surface of roughness (n / 5)^2 reflects. The last is the
 * mean of the sky weighted by the cosine, which is also what a diffuse surface reflects. */
#define LQ_SKY_LEVELS 6
/* Of level 0, which is half as high. Each level is half the size of the one before. */
#define LQ_SKY_WIDTH 1024

/* Three floats a texel, each the mean by solid angle of what it covers. The caller frees them. */
float *lq_panorama_resample(const LqPanorama *from, guint width, guint height);

/* One float array for each level, three floats a texel. The caller frees the array. */
GPtrArray *lq_sky_prefilter(const LqPanorama *panorama);

#define LQ_SHEEN_TABLE_SIZE 16

/* The directional albedo of white sheen, in red. n_dot_v runs along a row and roughness down the
 * rows, each from 0 at the first texel to 1 at the last. The caller frees it. */
LqImage *lq_sheen_tabulate_albedo(void);
/* Interpolated in such a table. */
float lq_sheen_get_albedo(float n_dot_v, float roughness);
