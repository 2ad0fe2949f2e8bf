#include "model/view.h"

const char *const lq_projection_names[3] = {"perspective", "orthographic"};

const char *const lq_sensor_names[LQ_SENSOR_COUNT + 1] = {
    "full-frame-16:9", "full-frame",        "super-35-16:9", "super-35",
    "aps-c",           "micro-four-thirds", "super-16",      "65mm",
};

/* Millimetres. A 16:9 gate is the sensor's full width, cropped in height. */
static const double sensor_heights[LQ_SENSOR_COUNT] = {20.25, 24, 14, 18.66, 15.6, 13, 7.41, 23.01};

const LqLens lq_default_lens = {
    .fov_y = 0.8,
    .ortho_height = 10,
    .near = 0.1,
    .far = 1000,
    .focus_distance = 10,
    .f_stop = 2.8,
};

LqIntrinsics lq_lens_get_intrinsics(const LqLens *lens, double width, double height) {
    double span = lens->projection == LQ_PROJECTION_PERSPECTIVE ? 2 * tan(lens->fov_y / 2)
                                                                : lens->ortho_height;
    return (LqIntrinsics){height / span, width / 2 + lens->shift_x * height,
                          height / 2 + lens->shift_y * height};
}

double lq_lens_get_focal_length(const LqLens *lens) {
    return sensor_heights[lens->sensor] / (2 * tan(lens->fov_y / 2));
}

double lq_sensor_get_fov_y(guint sensor, double focal_length) {
    return 2 * atan(sensor_heights[sensor] / (2 * focal_length));
}

double lq_lens_get_fov_x(const LqLens *lens, double aspect) {
    return 2 * atan(tan(lens->fov_y / 2) * aspect);
}

static double get_pixels_per_metre(const LqLens *lens, LqIntrinsics intrinsics, double depth) {
    return lens->projection == LQ_PROJECTION_PERSPECTIVE ? intrinsics.focal / depth
                                                         : intrinsics.focal;
}

LqVec3 lq_view_project(const LqView *view, LqVec3 point, double width, double height) {
    LqVec3 local =
        lq_quat_rotate(lq_quat_conjugate(view->rotation), lq_vec3_sub(point, view->translation));
    LqIntrinsics intrinsics = lq_lens_get_intrinsics(&view->lens, width, height);
    double scale = get_pixels_per_metre(&view->lens, intrinsics, -local.z);
    return (LqVec3){intrinsics.center_x + local.x * scale, intrinsics.center_y - local.y * scale,
                    -local.z};
}

LqVec3 lq_view_unproject(const LqView *view, LqVec3 pixel, double width, double height) {
    LqIntrinsics intrinsics = lq_lens_get_intrinsics(&view->lens, width, height);
    double scale = get_pixels_per_metre(&view->lens, intrinsics, pixel.z);
    LqVec3 local = {(pixel.x - intrinsics.center_x) / scale,
                    (intrinsics.center_y - pixel.y) / scale, -pixel.z};
    return lq_vec3_add(view->translation, lq_quat_rotate(view->rotation, local));
}

LqView lq_view_mix(const LqView *a, const LqView *b, double alpha) {
    if (alpha <= 0 || alpha >= 1)
        return alpha <= 0 ? *a : *b;
    LqView mixed = {lq_vec3_lerp(a->translation, b->translation, alpha),
                    lq_quat_slerp(a->rotation, b->rotation, alpha),
                    alpha < 0.5 ? a->lens : b->lens};
    mixed.lens.fov_y = lq_lerp(a->lens.fov_y, b->lens.fov_y, alpha);
    mixed.lens.ortho_height = lq_lerp(a->lens.ortho_height, b->lens.ortho_height, alpha);
    mixed.lens.near = lq_lerp(a->lens.near, b->lens.near, alpha);
    mixed.lens.far = lq_lerp(a->lens.far, b->lens.far, alpha);
    mixed.lens.shift_x = lq_lerp(a->lens.shift_x, b->lens.shift_x, alpha);
    mixed.lens.shift_y = lq_lerp(a->lens.shift_y, b->lens.shift_y, alpha);
    mixed.lens.focus_distance = lq_lerp(a->lens.focus_distance, b->lens.focus_distance, alpha);
    mixed.lens.f_stop = lq_lerp(a->lens.f_stop, b->lens.f_stop, alpha);
    return mixed;
}
