#include "screen.h"

gboolean lq_view_equal(const LqView *a, const LqView *b) {
    return lq_vec3_distance(a->translation, b->translation) == 0 &&
           a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y &&
           a->rotation.z == b->rotation.z && a->rotation.w == b->rotation.w &&
           lq_lens_equal(&a->lens, &b->lens);
}

static LqCamera get_camera(const LqScreen *screen) {
    return lq_camera_make(&screen->view, screen->rect.width, screen->rect.height);
}

double lq_screen_get_depth(const LqScreen *screen, LqVec3 position) {
    return -lq_camera_to_local(&(LqCamera){screen->view}, position).z;
}

double lq_screen_get_pixel_size(const LqScreen *screen, double depth) {
    LqCamera camera = get_camera(screen);
    return lq_camera_get_pixel_size(&camera, depth);
}

LqVec3 lq_screen_get_direction(const LqScreen *screen, LqVec3 position) {
    LqCamera camera = get_camera(screen);
    return lq_camera_get_direction(&camera, position);
}

LqRay lq_screen_get_ray(const LqScreen *screen, LqPoint point) {
    LqCamera camera = get_camera(screen);
    return lq_camera_get_ray(&camera, point.x - screen->rect.x, point.y - screen->rect.y);
}

static LqPoint project(const LqScreen *screen, LqVec3 position) {
    LqCamera camera = get_camera(screen);
    LqVec3 pixel = lq_camera_project(&camera, position);
    return (LqPoint){screen->rect.x + pixel.x, screen->rect.y + pixel.y};
}

gboolean lq_screen_project(const LqScreen *screen, LqVec3 position, LqPoint *out) {
    if (!(lq_screen_get_depth(screen, position) > screen->view.lens.near))
        return FALSE;
    *out = project(screen, position);
    return TRUE;
}

gboolean lq_screen_project_segment(const LqScreen *screen, LqVec3 a, LqVec3 b, LqPoint out[2]) {
    LqCamera camera = get_camera(screen);
    LqFrustum frustum = lq_camera_get_frustum(&camera);
    if (!lq_frustum_clip_segment(&frustum, &a, &b))
        return FALSE;
    out[0] = project(screen, a);
    out[1] = project(screen, b);
    return TRUE;
}

double lq_screen_get_distance(const LqScreen *screen, LqVec3 position, LqPoint point) {
    LqPoint at;
    return lq_screen_project(screen, position, &at) ? lq_point_distance(at, point) : INFINITY;
}
