/* The environment as rays meet it. Immutable once made; it borrows the environment. */
#pragma once

#include "float4.h"
#include "sky-picker.h"

typedef struct {
    const LqEnvironment *environment;
    LqSkyPicker *picker; /* NULL for an even sky, which bounces find as well as aiming would */
} LqDome;

LqDome lq_dome_new(const LqEnvironment *environment);
void lq_dome_clear(LqDome *dome);

typedef struct {
    LqF4 radiance;
    float density; /* with which the picker gives that direction */
} LqSkyRay;

/* The light from that direction: the even sky's and the panorama's. */
LqSkyRay lq_dome_look(const LqDome *dome, LqF4 direction);
/* The panorama's alone, which the environment must have. */
LqF4 lq_dome_show(const LqDome *dome, LqF4 direction);
