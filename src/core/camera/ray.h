/* Rays in binary64. Pure functions on values. */
#pragma once

#include "math/vec.h"

/* The points `origin + t * direction` for t from 0 to `length`, which may be infinite. */
typedef struct {
    LqVec3 origin, direction;
    double length;
} LqRay;

static inline LqVec3 lq_ray_get_point(LqRay ray, double t) {
    return lq_vec3_add(ray.origin, lq_vec3_scale(ray.direction, t));
}

/* Narrows `span`, a range of t, to the part in the box. FALSE if none of it is. */
gboolean lq_ray_clip_to_box(LqRay ray, LqBox box, double span[2]);
/* Where the ray first is in the box: 0 if it starts there. FALSE if it never is. */
gboolean lq_ray_enter_box(LqRay ray, LqBox box, double *t);
/* FALSE if the plane is behind the origin, or parallel. The ray's length does not count. */
gboolean lq_ray_intersect_plane(LqRay ray, LqVec3 point, LqVec3 normal, LqVec3 *out);
/* The s for which `point + s * direction` is nearest to the ray. FALSE if they are parallel, or
 * nearest behind the ray's origin. */
gboolean lq_ray_approach_line(LqRay ray, LqVec3 point, LqVec3 direction, double *s);
