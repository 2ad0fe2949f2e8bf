#include "camera/view.h"

const char *const lq_projection_names[3] = {"perspective", "orthographic"};

const char *const lq_sensor_names[LQ_SENSOR_COUNT + 1] = {
    "full-frame-16:9", "full-frame",        "super-35-16:9", "super-35",
    "aps-c",           "micro-four-thirds", "super-16",      "65mm",
};

/* Millimetres. A 16:9 gate is the sensor's full width, cropped in height. */
static const double sensor_heights[LQ_SENSOR_COUNT] = {20.25, 24, 14, 18.66, 15.6, 13, 7.41, 23.01};

double lq_lens_get_focal_length(const LqLens *lens) {
    return sensor_heights[lens->sensor] / (2 * tan(lens->fov_y / 2));
}

double lq_sensor_get_fov_y(guint sensor, double focal_length) {
    return 2 * atan(sensor_heights[sensor] / (2 * focal_length));
}

double lq_fov_convert(double fov, double ratio) {
    return 2 * atan(tan(fov / 2) * ratio);
}

LqView lq_view_mix(const LqView *a, const LqView *b, double alpha) {
    if (alpha <= 0 || alpha >= 1)
        return alpha <= 0 ? *a : *b;
    return (LqView){lq_vec3_lerp(a->translation, b->translation, alpha),
                    lq_quat_slerp(a->rotation, b->rotation, alpha),
                    lq_lens_mix(&a->lens, &b->lens, alpha)};
}
