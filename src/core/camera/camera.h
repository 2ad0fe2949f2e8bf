/* A view with an image size: the one place that maps points to pixels and pixels to rays. A new
 * lens model is added here alone. Pure functions on values.
 *
 * Camera space is glTF's: x right, y up, and the view along -z. "Depth" is metres along the view
 * axis. Pixels run right and down from the top left corner, and their centres are at +0.5. A
 * projected point is an LqVec3 of its pixel's x and y, and its depth. */
#pragma once

#include "camera/frustum.h"
#include "camera/ray.h"
#include "camera/view.h"

/* In pixels. For an orthographic lens `focal` is pixels a metre. */
typedef struct {
    double focal, center_x, center_y;
} LqIntrinsics;

typedef struct {
    LqView view;
    double width, height;
    LqIntrinsics intrinsics;
} LqCamera;

static inline gboolean lq_lens_is_pinhole(const LqLens *lens) {
    return lens->projection == LQ_PROJECTION_PERSPECTIVE;
}

/* As a run's journal names it. */
const char *lq_lens_get_model_name(const LqLens *lens);
LqIntrinsics lq_lens_get_intrinsics(const LqLens *lens, double width, double height);
/* Its inverse, which keeps the projection. */
void lq_lens_set_intrinsics(LqLens *lens, LqIntrinsics k, double width, double height);
LqCamera lq_camera_make(const LqView *view, double width, double height);

/* In camera space. Inline, because the passes call them for every pixel. */

/* Only the depth holds where lq_camera_get_pixel_size is not above 0, which is behind a pinhole. */
static inline LqVec3 lq_camera_project_local(const LqCamera *camera, LqVec3 point) {
    const LqIntrinsics *k = &camera->intrinsics;
    double scale = lq_lens_is_pinhole(&camera->view.lens) ? k->focal / -point.z : k->focal;
    return (LqVec3){k->center_x + point.x * scale, k->center_y - point.y * scale, -point.z};
}

/* The ray through a point of the image. Its t is depth, so its direction is not of unit length. */
static inline LqRay lq_camera_get_local_ray(const LqCamera *camera, double x, double y) {
    const LqIntrinsics *k = &camera->intrinsics;
    double right = (x - k->center_x) / k->focal, up = (k->center_y - y) / k->focal;
    return lq_lens_is_pinhole(&camera->view.lens) ? (LqRay){{0, 0, 0}, {right, up, -1}, INFINITY}
                                                  : (LqRay){{right, up, 0}, {0, 0, -1}, INFINITY};
}

/* The direction of the ray that reaches the point, of any length. */
static inline LqVec3 lq_camera_get_local_direction(const LqCamera *camera, LqVec3 point) {
    return lq_lens_is_pinhole(&camera->view.lens) ? point : (LqVec3){0, 0, -1};
}

/* The metres that a pixel spans at that depth. */
static inline double lq_camera_get_pixel_size(const LqCamera *camera, double depth) {
    return (lq_lens_is_pinhole(&camera->view.lens) ? depth : 1) / camera->intrinsics.focal;
}

/* Of the thin lens, in metres. 0 without depth of field, and for an orthographic lens. */
double lq_camera_get_aperture_radius(const LqCamera *camera);

/* In the World */

LqVec3 lq_camera_to_local(const LqCamera *camera, LqVec3 point);
/* From the space that `matrix` places in the World to camera space. Exact far from the origin. */
LqMat4 lq_camera_get_model_view(const LqCamera *camera, const LqMat4 *matrix);

LqVec3 lq_camera_project(const LqCamera *camera, LqVec3 point);
LqVec3 lq_camera_unproject(const LqCamera *camera, LqVec3 projected);
/* Through a point of the image, from the near plane to the far one, with a unit direction. */
LqRay lq_camera_get_ray(const LqCamera *camera, double x, double y);
/* The unit direction of the ray that reaches the point. */
LqVec3 lq_camera_get_direction(const LqCamera *camera, LqVec3 point);

/* For rasterisers */

LqFrustum lq_camera_get_frustum(const LqCamera *camera);
/* The view for one sample of an accumulated image. Its pixel centres see what lies at
 * (pixel_x, pixel_y), each 0 to 1, within the camera's pixels. It looks from the point
 * (lens_x, lens_y) of the aperture, a disc of radius 1, and what is in focus stays in its pixel. */
LqView lq_camera_jitter(const LqCamera *camera, double pixel_x, double pixel_y, double lens_x,
                        double lens_y);
