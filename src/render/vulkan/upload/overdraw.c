#include "overdraw.h"

static LqVec3 get_corner(const LqPrimitive *primitive, gsize index) {
    const float *position = primitive->positions + (gsize)3 * primitive->indices.items[index];
    return (LqVec3){position[0], position[1], position[2]};
}

static double divide_areas(double covered, double area) {
    return area > 0 ? covered / area : 0;
}

double lq_primitive_estimate_overdraw(const LqPrimitive *primitive) {
    if (primitive->topology != LQ_TOPOLOGY_TRIANGLES)
        return 1;
    LqVec3 covered = {0}; /* the triangles' areas, seen along each axis */
    for (gsize i = 0; i + 2 < primitive->indices.count; i += 3) {
        LqVec3 first = get_corner(primitive, i);
        LqVec3 twice = lq_vec3_cross(lq_vec3_sub(get_corner(primitive, i + 1), first),
                                     lq_vec3_sub(get_corner(primitive, i + 2), first));
        covered =
            lq_vec3_add(covered, (LqVec3){fabs(twice.x) / 2, fabs(twice.y) / 2, fabs(twice.z) / 2});
    }
    LqVec3 size = lq_vec3_sub(primitive->bounds.max, primitive->bounds.min);
    return fmax(
        fmax(1, divide_areas(covered.x, size.y * size.z)),
        fmax(divide_areas(covered.y, size.z * size.x), divide_areas(covered.z, size.x * size.y)));
}
