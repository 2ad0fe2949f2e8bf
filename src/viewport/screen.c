#include "screen.h"

double lq_point_locate(LqPoint point, LqPoint a, LqPoint b) {
    double x = b.x - a.x, y = b.y - a.y, square = x * x + y * y;
    return square > 0 ? ((point.x - a.x) * x + (point.y - a.y) * y) / square : 0;
}

double lq_point_distance_to_segment(LqPoint point, LqPoint a, LqPoint b) {
    double t = lq_point_locate(point, a, b);
    return lq_point_distance(point, lq_point_lerp(a, b, CLAMP(t, 0, 1)));
}

LqRect lq_rect_fit(LqRect space, double aspect) {
    /* The long side follows the short one, since rounding it changes the shape less. */
    double width = floor(fmin(space.width, space.height * aspect));
    double height = floor(fmin(space.height, space.width / aspect));
    if (aspect >= 1)
        width = round(height * aspect);
    else
        height = round(width / aspect);
    width = fmax(width, 1);
    height = fmax(height, 1);
    return (LqRect){floor(space.x + (space.width - width) / 2),
                    floor(space.y + (space.height - height) / 2), width, height};
}

LqRect lq_rect_inset(LqRect rect, double x, double y) {
    return (LqRect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

gboolean lq_rect_contains(LqRect rect, LqPoint point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

LqVec3 lq_view_get_forward(const LqView *view) {
    return lq_quat_rotate(view->rotation, (LqVec3){0, 0, -1});
}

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
