#include "camera/ray.h"

/* The sine of an angle too small to give a usable crossing. */
#define PARALLEL 1e-6

/* Narrows `span` to the part of one coordinate's travel that lies from `low` to `high`. */
static gboolean clip_to_slab(double origin, double step, double low, double high, double span[2]) {
    if (step == 0)
        return low <= origin && origin <= high;
    double a = (low - origin) / step, b = (high - origin) / step;
    span[0] = fmax(span[0], fmin(a, b));
    span[1] = fmin(span[1], fmax(a, b));
    return span[0] <= span[1];
}

gboolean lq_ray_clip_to_box(LqRay ray, LqBox box, double span[2]) {
    return !lq_box_is_empty(box) &&
           clip_to_slab(ray.origin.x, ray.direction.x, box.min.x, box.max.x, span) &&
           clip_to_slab(ray.origin.y, ray.direction.y, box.min.y, box.max.y, span) &&
           clip_to_slab(ray.origin.z, ray.direction.z, box.min.z, box.max.z, span);
}

gboolean lq_ray_enter_box(LqRay ray, LqBox box, double *t) {
    double span[2] = {0, ray.length};
    if (!lq_ray_clip_to_box(ray, box, span))
        return FALSE;
    *t = span[0];
    return TRUE;
}

gboolean lq_ray_intersect_plane(LqRay ray, LqVec3 point, LqVec3 normal, LqVec3 *out) {
    double closing = lq_vec3_dot(ray.direction, normal);
    if (fabs(closing) <= PARALLEL * lq_vec3_length(ray.direction) * lq_vec3_length(normal))
        return FALSE;
    double t = lq_vec3_dot(lq_vec3_sub(point, ray.origin), normal) / closing;
    if (t < 0)
        return FALSE;
    *out = lq_ray_get_point(ray, t);
    return TRUE;
}

gboolean lq_ray_approach_line(LqRay ray, LqVec3 point, LqVec3 direction, double *s) {
    /* The ray is nearest where it crosses the plane that holds the line and faces the ray. */
    LqVec3 normal = lq_vec3_cross(direction, lq_vec3_cross(ray.direction, direction));
    LqVec3 crossing;
    if (!lq_ray_intersect_plane(ray, point, normal, &crossing))
        return FALSE;
    *s = lq_vec3_dot(lq_vec3_sub(crossing, point), direction) / lq_vec3_dot(direction, direction);
    return TRUE;
}
