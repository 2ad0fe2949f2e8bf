/* What a camera or a light sees, in binary64. Pure functions on values.
 *
 * Clip space is Vulkan's, with depth reversed: y runs down, and z / w is 1 at the near plane and 0
 * at the far one. */
#pragma once

#include "math/vec.h"

/* The function dot(axis, point) + offset: a plane, or one row of a projection matrix. */
typedef struct {
    LqVec3 axis;
    double offset;
} LqPlane;

/* Unit vectors. A camera looks, and a light shines, against `back`. */
typedef struct {
    LqVec3 right, up, back;
} LqAxes;

typedef struct {
    LqVec3 origin;
    LqPlane x, y, z, w;   /* clip space, from a point less `origin` */
    gboolean has_no_near; /* what lies before the near plane is flattened onto it */
} LqFrustum;

LqAxes lq_axes_from_rotation(LqQuat rotation);
/* A vector's components along the three axes, and the reverse. */
LqVec3 lq_axes_measure(const LqAxes *axes, LqVec3 vector);
LqVec3 lq_axes_combine(const LqAxes *axes, LqVec3 parts);
/* The bounds along the axes of a box of the World. */
LqBox lq_axes_measure_box(const LqAxes *axes, LqBox box);

LqBox lq_box_around(LqVec3 center, double radius);
LqBox lq_box_intersect(LqBox a, LqBox b);
/* 0 for a point inside. */
double lq_box_get_nearest_distance(LqBox box, LqVec3 point);

/* a + b * factor. */
LqPlane lq_plane_add(LqPlane a, LqPlane b, double factor);

/* Whether its sides are parallel, so that size does not change with depth. */
gboolean lq_frustum_is_parallel(const LqFrustum *frustum);
gboolean lq_frustum_equal(const LqFrustum *a, const LqFrustum *b);
/* May be TRUE for a box just outside a corner; never FALSE for one that reaches inside. */
gboolean lq_frustum_sees(const LqFrustum *frustum, LqBox box);
/* Shortens a segment to its part within the four sides and beyond the near plane. The far plane is
 * ignored. FALSE if nothing is left. */
gboolean lq_frustum_clip_segment(const LqFrustum *frustum, LqVec3 *a, LqVec3 *b);
/* The part of the image, -1 to 1 in x and y, that the box may cover. Empty if it is not seen. */
LqBox lq_frustum_get_footprint(const LqFrustum *frustum, LqBox box);
/* The same plane for points in the space that `matrix` places in the World. */
LqPlane lq_frustum_localize(const LqFrustum *frustum, LqPlane plane, const LqMat4 *matrix);
