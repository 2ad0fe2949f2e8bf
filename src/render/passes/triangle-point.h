/* A point fixed to a surface, in binary64: rays only choose the triangle, and all that is measured
 * comes from here. Pure functions on values. */
#pragma once

#include "trace/ray-item.h"

/* A piece's vertices at one moment. */
typedef struct {
    const float *positions;
    LqMat4 to_view; /* from lq_camera_get_model_view */
} LqViewMesh;

typedef struct {
    guint32 corners[3];
    double u, v; /* the weights of the second and third */
} LqTrianglePoint;

/* The spot itself. */
LqTrianglePoint lq_triangle_point_from_spot(const LqSurfacePoint *spot);
/* Where the plane of the spot's triangle is seen at that point of the image. FALSE for points and
 * lines, and where the plane is not seen there. */
gboolean lq_triangle_point_find(const LqSurfacePoint *spot, const LqViewMesh *posture,
                                const LqCamera *camera, double x, double y, LqTrianglePoint *out);
/* x and y in pixels, z in metres ahead. FALSE where a perspective has it behind the camera. */
gboolean lq_triangle_point_project(const LqTrianglePoint *landmark, const LqViewMesh *posture,
                                   const LqCamera *camera, LqVec3 *out);
/* Whether the camera sees its triangle from behind. */
gboolean lq_triangle_point_shows_back(const LqTrianglePoint *landmark, const LqViewMesh *posture,
                                      const LqCamera *camera);
