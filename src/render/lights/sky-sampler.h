/* Importance sampling of the sky: most often where it is bright, and more often above than below,
 * where the ground usually is. Immutable once made. */
#pragma once

#include "sampling.h"
#include "scene.h"

typedef struct LqSkySampler LqSkySampler;

/* It cuts the sky into that many rows of cells, laid out as a panorama's texels. NULL where the sky
 * is black. */
LqSkySampler *lq_sky_sampler_new(const LqEnvironment *environment, guint rows);
void lq_sky_sampler_free(LqSkySampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSkySampler, lq_sky_sampler_free)

typedef struct {
    LqVec3 direction;
    double pdf;
    double weight; /* the sum of its cell's red, green and blue radiance, over the density */
} LqSkySample;

LqSkySample lq_sky_sampler_sample(const LqSkySampler *sampler, LqSample2D sample);
/* At those texture coordinates of the panorama. */
double lq_sky_sampler_get_pdf(const LqSkySampler *sampler, LqSample2D place);
