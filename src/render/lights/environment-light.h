/* The environment as a light and as a background. Immutable; it borrows the environment. */
#pragma once

#include "float4.h"
#include "sky-sampler.h"

typedef struct {
    const LqEnvironment *environment;
    LqF4 right;           /* the panorama's axis */
    LqSkySampler *picker; /* NULL for an even sky, which bounces find as well as it would */
} LqEnvironmentLight;

/* The caller frees the picker. */
LqEnvironmentLight lq_environment_light_new(const LqEnvironment *environment);

typedef struct {
    LqF4 radiance;
    float pdf; /* with which the picker gives that direction */
} LqEnvironmentValue;

/* The light from that direction: the even sky's and the panorama's. */
LqEnvironmentValue lq_environment_light_evaluate(const LqEnvironmentLight *sky, LqF4 direction);
/* The panorama's alone, which the environment must have. */
LqF4 lq_environment_light_get_background(const LqEnvironmentLight *sky, LqF4 direction);
