/* How much of a shadow ray's light passes the masked and blended surfaces and the glass on its way.
 * The order in which they are added does not show. Pure functions on values. */
#pragma once

#include "rays/ray-item.h"

#define LQ_REMEMBERED_EDGE_HITS 8

typedef struct {
    double passed[3];
    /* A ray through an edge hits the triangles on both sides, and must count only one. */
    guint edge_hit_count;
    LqElement edge_hits[LQ_REMEMBERED_EDGE_HITS];
} LqTransmittance;

static inline void lq_transmittance_init(LqTransmittance *transmittance) {
    transmittance->passed[0] = transmittance->passed[1] = transmittance->passed[2] = 1;
    transmittance->edge_hit_count = 0;
}

static inline LqF4 lq_transmittance_get(const LqTransmittance *transmittance) {
    const double *passed = transmittance->passed;
    return (LqF4){(float)passed[0], (float)passed[1], (float)passed[2]};
}

/* A shadow ray goes straight, so each kind has its own rule for glass that would turn it. */
typedef enum {
    /* All glass passes it as a clear thin wall does, and a volume tints it by its stated thickness.
     */
    LQ_SHADOW_RASTERIZED,
    /* No bounce can find a punctual light, so all glass passes it. The caller absorbs by distance.
     */
    LQ_SHADOW_PUNCTUAL,
    /* Only a clear thin wall passes it. Bounces find the light that comes through other glass. */
    LQ_SHADOW_UNBENT,
} LqShadowKind;

typedef enum {
    LQ_SHADOW_HIT_STOPS, /* all light */
    LQ_SHADOW_HIT_COUNTS,
    LQ_SHADOW_HIT_IGNORED, /* a hole, or a face that was counted already */
} LqShadowHit;

/* Adds a point that a ray going in `direction` hits. */
LqShadowHit lq_transmittance_add(LqTransmittance *transmittance, const LqSurfacePoint *point,
                                 LqF4 direction, LqShadowKind kind);
