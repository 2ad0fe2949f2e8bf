/* Suns and lamps in binary32, measured from the camera. Pure functions on values. */
#pragma once

#include "eye.h"
#include "lights.h"

typedef struct {
    gboolean is_sun;
    LqF4 position;
    LqF4 back;   /* it shines against this */
    LqF4 output; /* lux or candela */
    float size;  /* a lamp's radius, or the tangent of half a sun's angle */
    float inverse_range, cone_scale, cone_offset;
} LqPunctual;

/* Fills `out`, an array of LqPunctual, with those of the posed lights that are on. */
void lq_punctuals_list(const LqLights *lights, LqVec3 origin, GArray *out);

typedef struct {
    LqF4 direction; /* towards the light's centre */
    LqF4 illuminance;
} LqArrival;

LqArrival lq_punctual_reach(const LqPunctual *light, LqF4 point);
/* From `origin` to one sample's point of the light, for a shadow. */
LqBeam lq_punctual_aim(const LqPunctual *light, LqF4 origin, LqSample sample);
