#include "mesh.h"

#include "mesh/float-arrays.h"

LqVec3 lq_triangle_get_normal(const float *positions, const guint32 corners[3]) {
    LqVec3 a = lq_floats_get(positions, corners[0], 3);
    LqVec3 normal = lq_vec3_cross(lq_vec3_sub(lq_floats_get(positions, corners[1], 3), a),
                                  lq_vec3_sub(lq_floats_get(positions, corners[2], 3), a));
    return lq_vec3_dot(normal, normal) > 0 ? lq_vec3_normalize(normal) : (LqVec3){0, 1, 0};
}
