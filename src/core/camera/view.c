#include "camera/view.h"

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

double lq_lens_get_focal_length(const LqLens *lens) {
    return sensor_heights[lens->sensor] / (2 * tan(lens->fov_y / 2));
}

double lq_sensor_get_fov_y(guint sensor, double focal_length) {
    return 2 * atan(sensor_heights[sensor] / (2 * focal_length));
}

double lq_lens_get_fov_x(const LqLens *lens, double aspect) {
    return 2 * atan(tan(lens->fov_y / 2) * aspect);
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
