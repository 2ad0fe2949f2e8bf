#include "camera/camera.h"

/* ---- The lens models. Nothing below this section asks which one a camera has. ---- */

const char *lq_lens_get_model_name(const LqLens *lens) {
    return lq_lens_is_pinhole(lens) ? "pinhole" : "orthographic";
}

LqIntrinsics lq_lens_get_intrinsics(const LqLens *lens, double width, double height) {
    double span = lq_lens_is_pinhole(lens) ? 2 * tan(lens->fov_y / 2) : lens->ortho_height;
    return (LqIntrinsics){height / span, width / 2 + lens->shift_x * height,
                          height / 2 + lens->shift_y * height};
}

void lq_lens_set_intrinsics(LqLens *lens, LqIntrinsics k, double width, double height) {
    if (lq_lens_is_pinhole(lens))
        lens->fov_y = 2 * atan(height / (2 * k.focal));
    else
        lens->ortho_height = height / k.focal;
    lens->shift_x = (k.center_x - width / 2) / height;
    lens->shift_y = (k.center_y - height / 2) / height;
}

double lq_camera_get_aperture_radius(const LqCamera *camera) {
    const LqLens *lens = &camera->view.lens;
    if (!lens->depth_of_field || !lq_lens_is_pinhole(lens))
        return 0;
    return lq_lens_get_focal_length(lens) / 1000 / (2 * lens->f_stop);
}

LqFrustum lq_camera_get_frustum(const LqCamera *camera) {
    const LqLens *lens = &camera->view.lens;
    const LqIntrinsics *k = &camera->intrinsics;
    LqAxes axes = lq_axes_from_rotation(camera->view.rotation);
    LqFrustum frustum = {.origin = camera->view.translation};
    if (lq_lens_is_pinhole(lens)) {
        double scale = lens->near / (1 - lens->near / lens->far);
        frustum.w = (LqPlane){lq_vec3_scale(axes.back, -1), 0};
        frustum.z = (LqPlane){lq_vec3_scale(axes.back, scale / lens->far), scale};
    } else {
        double scale = 1 / (lens->far - lens->near);
        frustum.w = (LqPlane){.offset = 1};
        frustum.z = (LqPlane){lq_vec3_scale(axes.back, scale), lens->far * scale};
    }
    LqPlane right = {lq_vec3_scale(axes.right, 2 * k->focal / camera->width), 0};
    LqPlane down = {lq_vec3_scale(axes.up, -2 * k->focal / camera->height), 0};
    frustum.x = lq_plane_add(right, frustum.w, 2 * k->center_x / camera->width - 1);
    frustum.y = lq_plane_add(down, frustum.w, 2 * k->center_y / camera->height - 1);
    return frustum;
}

/* ---- What holds for every lens model ---- */

LqCamera lq_camera_make(const LqView *view, double width, double height) {
    return (LqCamera){*view, width, height, lq_lens_get_intrinsics(&view->lens, width, height)};
}

LqVec3 lq_camera_to_local(const LqCamera *camera, LqVec3 point) {
    const LqView *view = &camera->view;
    return lq_quat_rotate(lq_quat_conjugate(view->rotation), lq_vec3_sub(point, view->translation));
}

static LqVec3 to_world(const LqCamera *camera, LqVec3 point) {
    return lq_vec3_add(camera->view.translation, lq_quat_rotate(camera->view.rotation, point));
}

LqMat4 lq_camera_get_model_view(const LqCamera *camera, const LqMat4 *matrix) {
    LqMat4 relative = *matrix;
    relative.m[12] -= camera->view.translation.x;
    relative.m[13] -= camera->view.translation.y;
    relative.m[14] -= camera->view.translation.z;
    /* Through OpenCV's axes, a half turn about x away, and back. The last bits of the flow and
     * normal passes depend on this rounding. */
    LqQuat to_opencv =
        lq_quat_multiply((LqQuat){1, 0, 0, 0}, lq_quat_conjugate(camera->view.rotation));
    LqMat4 rotation =
        lq_mat4_from_transform(&(LqTransform){.rotation = to_opencv, .scale = {1, 1, 1}});
    for (int i = 0; i < 12; i++)
        rotation.m[i] *= i % 4 == 1 || i % 4 == 2 ? -1 : 1;
    return lq_mat4_multiply(&rotation, &relative);
}

LqVec3 lq_camera_project(const LqCamera *camera, LqVec3 point) {
    return lq_camera_project_local(camera, lq_camera_to_local(camera, point));
}

LqVec3 lq_camera_unproject(const LqCamera *camera, LqVec3 projected) {
    LqRay ray = lq_camera_get_local_ray(camera, projected.x, projected.y);
    return to_world(camera, lq_ray_get_point(ray, projected.z));
}

LqRay lq_camera_get_ray(const LqCamera *camera, double x, double y) {
    const LqLens *lens = &camera->view.lens;
    LqRay ray = lq_camera_get_local_ray(camera, x, y);
    /* The direction comes from camera space, so it keeps its digits far from the origin. */
    return (LqRay){to_world(camera, lq_ray_get_point(ray, lens->near)),
                   lq_quat_rotate(camera->view.rotation, lq_vec3_normalize(ray.direction)),
                   (lens->far - lens->near) * lq_vec3_length(ray.direction)};
}

LqVec3 lq_camera_get_direction(const LqCamera *camera, LqVec3 point) {
    LqVec3 local = lq_camera_get_local_direction(camera, lq_camera_to_local(camera, point));
    return lq_quat_rotate(camera->view.rotation, lq_vec3_normalize(local));
}

LqView lq_camera_jitter(const LqCamera *camera, double pixel_x, double pixel_y, double lens_x,
                        double lens_y) {
    LqView view = camera->view;
    view.lens.shift_x += (0.5 - pixel_x) / camera->height;
    view.lens.shift_y += (0.5 - pixel_y) / camera->height;
    double radius = lq_camera_get_aperture_radius(camera);
    if (radius == 0)
        return view;
    LqVec3 offset = {radius * lens_x, radius * lens_y, 0};
    double focused_height =
        camera->height * lq_camera_get_pixel_size(camera, view.lens.focus_distance);
    view.translation = to_world(camera, offset);
    view.lens.shift_x += offset.x / focused_height;
    view.lens.shift_y -= offset.y / focused_height;
    return view;
}
