#include "camera-rays.h"

LqCameraRays lq_camera_rays_from_view(const LqView *view, guint width, guint height) {
    LqCamera camera = lq_camera_make(view, width, height);
    LqAxes axes = lq_axes_from_rotation(view->rotation);
    return (LqCameraRays){camera, lq_f4_from_vec3(axes.right), -lq_f4_from_vec3(axes.up),
                          -lq_f4_from_vec3(axes.back),
                          (float)lq_camera_get_aperture_radius(&camera)};
}

static LqF4 rotate(const LqCameraRays *eye, LqVec3 local) {
    return eye->right * (float)local.x - eye->down * (float)local.y - eye->ahead * (float)local.z;
}

LqRayF lq_camera_rays_generate(const LqCameraRays *eye, double x, double y, LqSample2D disc) {
    const LqLens *lens = &eye->camera.view.lens;
    LqRay ray = lq_camera_get_local_ray(&eye->camera, x, y);
    LqF4 on_lens = (eye->right * disc.u + eye->down * disc.v) * eye->aperture;
    LqF4 step = rotate(eye, ray.direction) - on_lens / (float)lens->focus_distance;
    float length = lq_f4_length(step);
    return (LqRayF){rotate(eye, ray.origin) + on_lens, step / length, (float)lens->near * length,
                    (float)lens->far * length};
}
