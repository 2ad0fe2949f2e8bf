/* A point fixed to a triangle, in binary64: rays only choose the triangle, and all that the passes
 * measure comes from here. Pure functions on values. */
#pragma once

#include "camera/camera.h"
#include "rays/ray-item.h"

/* An item's vertices at one moment, for one camera. */
typedef struct {
    const float *positions;
    LqMat4 model_view;
} LqViewMesh;

typedef struct {
    guint32 corners[3];
    double u, v; /* the weights of the second and third */
} LqTrianglePoint;

/* One for each of the posed scene's items. The caller frees the array. */
LqViewMesh *lq_view_meshes_new(const LqPosedScene *posed, const LqCamera *camera);

/* Where the plane of the surface point's triangle is seen at that point of the image. FALSE for
 * points and lines, and where the plane is not seen there; `out` is then the surface point. */
gboolean lq_triangle_point_find(const LqSurfacePoint *surface, const LqViewMesh *mesh,
                                const LqCamera *camera, double x, double y, LqTrianglePoint *out);
/* x and y in pixels, z in metres ahead. FALSE where it is behind a perspective camera. */
gboolean lq_triangle_point_project(const LqTrianglePoint *point, const LqViewMesh *mesh,
                                   const LqCamera *camera, LqVec3 *out);
/* Whether the camera sees its triangle from behind. */
gboolean lq_triangle_point_shows_back(const LqTrianglePoint *point, const LqViewMesh *mesh,
                                      const LqCamera *camera);
