#include "camera-rays.h"

LqCameraRays lq_camera_rays_from_view(const LqView *view, guint width, guint height) {
    LqCamera camera = lq_camera_make(view, width, height);
    LqAxes axes = lq_axes_from_rotation(view->rotation);
    return (LqCameraRays){camera, lq_f4_from_vec3(axes.right), -lq_f4_from_vec3(axes.up),
                          -lq_f4_from_vec3(axes.back),
                          (float)lq_camera_get_aperture_radius(&camera)};
}

static LqF4 rotate(const LqCameraRays *source, LqVec3 local) {
    return source->right * (float)local.x - source->down * (float)local.y -
           source->ahead * (float)local.z;
}

LqRayF lq_camera_rays_generate(const LqCameraRays *source, double x, double y, float lens_x,
                               float lens_y) {
    const LqLens *lens = &source->camera.view.lens;
    LqRay ray = lq_camera_get_local_ray(&source->camera, x, y);
    LqF4 on_lens = (source->right * lens_x + source->down * lens_y) * source->aperture;
    LqF4 step = rotate(source, ray.direction) - on_lens / (float)lens->focus_distance;
    float length = lq_f4_length(step);
    return (LqRayF){rotate(source, ray.origin) + on_lens, step / length, (float)lens->near * length,
                    (float)lens->far * length};
}
