#include "thin-lens.h"

double lq_lens_get_aperture_radius(const LqLens *lens) {
    if (!lens->depth_of_field || lens->projection != LQ_PROJECTION_PERSPECTIVE)
        return 0;
    return lq_lens_get_focal_length(lens) / 1000 / (2 * lens->f_stop);
}

LqView lq_view_through_lens(const LqView *view, double height, LqSample aperture, LqSample pixel) {
    LqView moved = *view;
    moved.lens.shift_x += (0.5 - (double)pixel.u) / height;
    moved.lens.shift_y += (0.5 - (double)pixel.v) / height;
    double radius = lq_lens_get_aperture_radius(&view->lens);
    if (radius == 0)
        return moved;
    LqSample disc = lq_sample_to_disc(aperture);
    LqVec3 offset = {radius * (double)disc.u, radius * (double)disc.v, 0};
    double focused_height = 2 * tan(view->lens.fov_y / 2) * view->lens.focus_distance;
    moved.translation = lq_vec3_add(view->translation, lq_quat_rotate(view->rotation, offset));
    moved.lens.shift_x += offset.x / focused_height;
    moved.lens.shift_y -= offset.y / focused_height;
    return moved;
}
