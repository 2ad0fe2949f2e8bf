/* Suns and punctual lights in binary32, measured from the camera. Pure functions on values. */
#pragma once

#include "camera-rays.h"
#include "posed-lights.h"
#include "sampling.h"

typedef struct {
    gboolean is_sun;
    LqF4 position;
    LqF4 back;   /* it shines against this */
    LqF4 output; /* lux or candela */
    float size;  /* a light's radius, or the tangent of half a sun's angle */
    float inverse_range, cone_scale, cone_offset;
} LqPunctualSource;

/* Fills `out`, an array of LqPunctualSource, with those of the posed lights that are on. */
void lq_punctuals_list(const LqPosedLights *lights, LqVec3 origin, GArray *out);

typedef struct {
    LqF4 direction; /* towards the light's centre */
    LqF4 illuminance;
} LqIncidentLight;

LqIncidentLight lq_punctual_get_incident(const LqPunctualSource *light, LqF4 point);
/* From `origin` to one sample's point of the light, for a shadow. */
LqRayF lq_punctual_sample_shadow_ray(const LqPunctualSource *light, LqF4 origin, LqSample2D sample);
