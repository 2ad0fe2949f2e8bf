#include "eye.h"

#include "frustum.h"
#include "thin-lens.h"

LqEye lq_eye_from_view(const LqView *view, guint width, guint height) {
    const LqLens *lens = &view->lens;
    LqAxes axes = lq_axes_from_rotation(view->rotation);
    return (LqEye){
        .right = lq_f4_narrow(axes.right),
        .down = -lq_f4_narrow(axes.up),
        .ahead = -lq_f4_narrow(axes.back),
        .optics = lq_lens_get_intrinsics(lens, width, height),
        .near = lens->near,
        .far = lens->far,
        .is_perspective = lens->projection == LQ_PROJECTION_PERSPECTIVE,
        .aperture = (float)lq_lens_get_aperture_radius(lens),
        .focus = (float)lens->focus_distance,
    };
}

LqBeam lq_eye_look(const LqEye *eye, double x, double y, LqSample lens) {
    LqF4 aside = eye->right * (float)((x - eye->optics.center_x) / eye->optics.focal) +
                 eye->down * (float)((y - eye->optics.center_y) / eye->optics.focal);
    if (!eye->is_perspective)
        return (LqBeam){aside, eye->ahead, (float)eye->near, (float)eye->far};
    LqF4 origin = (eye->right * lens.u + eye->down * lens.v) * eye->aperture;
    LqF4 step = eye->ahead + aside - origin / eye->focus;
    float length = lq_f4_length(step);
    return (LqBeam){origin, step / length, (float)eye->near * length, (float)eye->far * length};
}

double lq_eye_get_pixel_size(const LqEye *eye, double depth) {
    return (eye->is_perspective ? depth : 1) / eye->optics.focal;
}
