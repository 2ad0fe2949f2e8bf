#include "navigation.h"

#define MAX_PITCH (G_PI_2 - 0.002)
#define SECONDS_TO_CROSS 8
#define FREE_VIEW_FOV_Y 0.9
/* Around a framed object, in its own radii. */
#define FRAMING_MARGIN 1.1

LqView lq_navigate_look(LqView view, double right, double up) {
    LqVec3 angles = lq_quat_to_euler(view.rotation);
    angles.x = CLAMP(angles.x + up, -MAX_PITCH, MAX_PITCH);
    angles.y -= right;
    view.rotation = lq_quat_from_euler(angles);
    return view;
}

LqView lq_navigate_orbit(LqView view, double depth, double right, double up) {
    LqView turned = lq_navigate_look(view, right, up);
    LqVec3 swing = lq_vec3_sub(lq_view_get_forward(&view), lq_view_get_forward(&turned));
    turned.translation = lq_vec3_add(view.translation, lq_vec3_scale(swing, depth));
    return turned;
}

LqView lq_navigate_fly(LqView view, LqVec3 heading, double metres) {
    LqVec3 direction = lq_quat_rotate(view.rotation, (LqVec3){heading.x, 0, -heading.z});
    direction.y += heading.y;
    view.translation =
        lq_vec3_add(view.translation, lq_vec3_scale(lq_vec3_normalize(direction), metres));
    return view;
}

LqView lq_navigate_pan(const LqScreen *screen, double depth, LqPoint offset) {
    LqView view = screen->view;
    LqVec3 slide = lq_quat_rotate(view.rotation, (LqVec3){-offset.x, offset.y, 0});
    view.translation = lq_vec3_add(view.translation,
                                   lq_vec3_scale(slide, lq_screen_get_pixel_size(screen, depth)));
    return view;
}

LqView lq_navigate_frame(const LqScreen *screen, LqVec3 center, double radius) {
    LqView view = screen->view;
    LqRect rect = screen->rect;
    double half_angle =
        fmin(view.lens.fov_y, lq_fov_convert(view.lens.fov_y, rect.width / rect.height)) / 2;
    double distance = fmax(FRAMING_MARGIN * radius / sin(half_angle), radius + 2 * view.lens.near);
    LqRay middle =
        lq_screen_get_ray(screen, (LqPoint){rect.x + rect.width / 2, rect.y + rect.height / 2});
    view.translation =
        lq_vec3_add(view.translation, lq_vec3_sub(center, lq_ray_get_point(middle, distance)));
    return view;
}

double lq_navigate_get_radius(LqBox scene) {
    double radius = lq_box_get_radius(scene);
    return radius > 0 ? radius : 5;
}

/* By the scene's height where it can be: a 1 km ground plane says little of the objects on it. */
double lq_navigate_get_speed(LqBox scene) {
    double diagonal = 2 * lq_navigate_get_radius(scene), height = scene.max.y - scene.min.y;
    double crossing = diagonal / SECONDS_TO_CROSS;
    return height > 0 ? CLAMP(height, crossing / 50, crossing) : crossing;
}

LqLens lq_navigate_get_lens(LqBox scene, LqVec3 position) {
    LqVec3 center = lq_box_is_empty(scene) ? position : lq_box_get_center(scene);
    LqLens lens = lq_default_lens;
    lens.fov_y = FREE_VIEW_FOV_Y;
    lens.near = fmin(lq_navigate_get_radius(scene) / 500, 0.05);
    /* With room for what an animation carries out of the box. */
    lens.far =
        fmax(lens.far, 4 * (lq_vec3_distance(position, center) + lq_navigate_get_radius(scene)));
    return lens;
}

LqVec3 lq_navigate_get_back_direction(const LqView *camera) {
    LqQuat heading = lq_quat_from_euler((LqVec3){0, lq_quat_to_euler(camera->rotation).y, 0});
    return lq_quat_rotate(heading, lq_vec3_normalize((LqVec3){0.25, 0.35, 1}));
}

LqView lq_navigate_step_back(LqView camera, double depth, double space) {
    double distance = fmin(depth / 4, 0.8 * space);
    LqVec3 ahead = lq_vec3_scale(lq_view_get_forward(&camera), depth / 4);
    LqVec3 back = lq_vec3_scale(lq_navigate_get_back_direction(&camera), distance);
    camera.translation = lq_vec3_add(camera.translation, back);
    camera.rotation = lq_quat_look(lq_vec3_sub(ahead, back), (LqVec3){0, 1, 0});
    return camera;
}
