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

/* Adds a point that a ray going in `direction` hits. Rough glass passes light as clear glass does
 * if `passes_rough`, and otherwise none. Returns whether the point stops all light. */
gboolean lq_transmittance_add(LqTransmittance *transmittance, const LqSurfacePoint *point,
                              LqF4 direction, gboolean passes_rough);
