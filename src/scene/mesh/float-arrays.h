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

/* Of unit length, and +Y for a triangle with no area. */
static inline LqVec3 lq_floats_get_face_normal(const float *positions, const guint32 corners[3]) {
    LqVec3 a = lq_floats_get(positions, corners[0], 3);
    LqVec3 normal = lq_vec3_cross(lq_vec3_sub(lq_floats_get(positions, corners[1], 3), a),
                                  lq_vec3_sub(lq_floats_get(positions, corners[2], 3), a));
    return lq_vec3_length(normal) > 0 ? lq_vec3_normalize(normal) : (LqVec3){0, 1, 0};
}

/* For triangles that share no vertex. */
static inline void lq_floats_set_face_normals(float *normals, const float *positions,
                                              const guint32 *indices, gsize count) {
    for (gsize i = 0; i < count; i += 3) {
        LqVec3 normal = lq_floats_get_face_normal(positions, &indices[i]);
        for (gsize corner = i; corner < i + 3; corner++)
            lq_floats_set(normals, indices[corner], 3, normal);
    }
}
