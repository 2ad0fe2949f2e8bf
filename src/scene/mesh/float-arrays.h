/* Between the binary32 arrays of a mesh and binary64 vectors. Private to this library. */
#pragma once

#include "math/vec.h"

/* `width` is the number of floats a vertex. */
static inline LqVec3 lq_floats_get(const float *floats, gsize vertex, gsize width) {
    const float *first = floats + vertex * width;
    return (LqVec3){first[0], first[1], first[2]};
}

static inline void lq_floats_set(float *floats, gsize vertex, gsize width, LqVec3 value) {
    float *first = floats + vertex * width;
    first[0] = (float)value.x;
    first[1] = (float)value.y;
    first[2] = (float)value.z;
}

static inline LqBox lq_floats_get_bounds(const float *positions, gsize count) {
    LqBox box = LQ_BOX_EMPTY;
    for (gsize i = 0; i < count; i++)
        box = lq_box_include(box, lq_floats_get(positions, i, 3));
    return box;
}
