/* Picks directions of the sky to test for occlusion: most often where it is bright, and more often
 * above than below, where the ground usually is. Immutable once made. */
#pragma once

#include "samples.h"
#include "scene.h"

typedef struct LqSkyPicker LqSkyPicker;

/* It cuts the sky into that many rows of cells, laid out as a panorama's texels. NULL where the sky
 * is black. */
LqSkyPicker *lq_sky_picker_new(const LqEnvironment *environment, guint rows);
void lq_sky_picker_free(LqSkyPicker *picker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSkyPicker, lq_sky_picker_free)

typedef struct {
    LqVec3 direction;
    double density;
    double weight; /* the sum of its cell's red, green and blue radiance, over the density */
} LqSkyPick;

LqSkyPick lq_sky_picker_pick(const LqSkyPicker *picker, LqSample sample);
/* At that place of the panorama. */
double lq_sky_picker_get_density(const LqSkyPicker *picker, LqSample place);
