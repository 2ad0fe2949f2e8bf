/* The readers of FBX and COLLADA. They belong to their conversion's thread. */
#pragma once

#include "signals.h"

LqModelReader lq_fbx_read, lq_collada_read;

/* The nodes of a file may nest this deep. */
#define LQ_MAX_NODE_DEPTH 1000

/* lights.c */

/* Neither format gives a light's strength a unit. Blender writes a sun's irradiance and a lamp's
 * watts. Elsewhere, 1 lights a white surface fully. */
double lq_light_get_unit(LqLightType type, gboolean is_from_blender);

typedef struct {
    guint node;
    double decay;    /* the power of the distance that it fades with */
    double distance; /* metres, at which that leaves its stated strength */
} LqLampDecay;

/* Real lamps fade with the square of the distance. This gives each the intensity that lights the
 * middle of the model as its own law would. Call it last, since it scales keys too. */
void lq_lamps_reach_model(LqModelData *model, const GArray *decays);
