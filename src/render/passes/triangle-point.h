/* A point fixed to a triangle, in binary64: visibility only chooses the triangle, and all that the
 * passes measure comes from here. Pure functions on values. */
#pragma once

#include "camera/camera.h"
#include "rays/ray-item.h"

/* An item's vertices at one moment, for one camera. */
typedef struct {
    const float *positions;
    LqMat4 model_view;
    gboolean is_mirrored;
} LqViewMesh;

/* One for each of the posed scene's items. The caller frees the array. */
LqViewMesh *lq_view_meshes_new(const LqPosedScene *posed, const LqCamera *camera);

/* In camera space. A line has two equal edges, and a point has none. */
typedef struct {
    LqVec3 corner, first_edge, second_edge;
    LqVec3 normal; /* of its front, with any length */
} LqViewTriangle;

LqViewTriangle lq_view_mesh_get_triangle(const LqViewMesh *mesh, const guint32 corners[3]);
/* Whether the camera sees it from behind. */
gboolean lq_view_triangle_shows_back(const LqViewTriangle *triangle, const LqCamera *camera);

/* The weights of the second and third corners. */
typedef struct {
    double u, v;
} LqTrianglePoint;

/* Where the triangle's plane is seen at that point of the image, or the nearest point of a line.
 * FALSE for points and lines, and where the plane is not seen there. */
gboolean lq_view_triangle_find(const LqViewTriangle *triangle, const LqCamera *camera, double x,
                               double y, LqTrianglePoint *out);
/* x and y in pixels, z in metres ahead. FALSE where it is behind a perspective camera. */
static inline gboolean lq_view_triangle_project(const LqViewTriangle *triangle,
                                                LqTrianglePoint point, const LqCamera *camera,
                                                LqVec3 *out) {
    LqVec3 step = lq_vec3_add(lq_vec3_scale(triangle->first_edge, point.u),
                              lq_vec3_scale(triangle->second_edge, point.v));
    *out = lq_camera_project_local(camera, lq_vec3_add(triangle->corner, step));
    return out->z > 0 || lq_camera_get_pixel_size(camera, out->z) > 0;
}
