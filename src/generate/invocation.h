/* The inside of an invocation, for this library alone. */
#pragma once

#include "generate.h"

struct LqInvocation {
    const LqGenerator *generator;
    GHashTable *texts;   /* parameter name to GString */
    char *provenance_id; /* of the move that it regenerates, or NULL */
};

/* To six decimals and without -0, so that a computed parameter is short in the file. */
static inline double lq_param_round(double number) {
    return round(number * 1e6) / 1e6 + 0.0;
}

static inline LqVec3 lq_param_round_triple(LqVec3 v) {
    return (LqVec3){lq_param_round(v.x), lq_param_round(v.y), lq_param_round(v.z)};
}
