/* Picks directions of the sky to test for occlusion: most often where it is bright, and more often
 * above than below, where the ground usually is. Immutable once made. */
#pragma once

#include "samples.h"
#include "scene.h"

typedef struct LqSkyPicker LqSkyPicker;

/* NULL where the sky is black. */
LqSkyPicker *lq_sky_picker_new(const LqEnvironment *environment);
void lq_sky_picker_free(LqSkyPicker *picker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSkyPicker, lq_sky_picker_free)

typedef struct {
    LqVec3 direction;
    double weight; /* the sum of its red, green and blue radiance, over its probability density */
} LqSkyPick;

LqSkyPick lq_sky_picker_pick(const LqSkyPicker *picker, LqSample sample);
