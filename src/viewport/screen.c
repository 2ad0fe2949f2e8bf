#include "screen.h"

double lq_point_locate(LqPoint point, LqPoint a, LqPoint b) {
    double x = b.x - a.x, y = b.y - a.y, square = x * x + y * y;
    return square > 0 ? ((point.x - a.x) * x + (point.y - a.y) * y) / square : 0;
}

double lq_point_distance_to_segment(LqPoint point, LqPoint a, LqPoint b) {
    double t = lq_point_locate(point, a, b);
    return lq_point_distance(point, lq_point_lerp(a, b, CLAMP(t, 0, 1)));
}

LqRect lq_rect_fit(LqRect room, double aspect) {
    /* The long side follows the short one, since rounding it changes the shape less. */
    double width = floor(fmin(room.width, room.height * aspect));
    double height = floor(fmin(room.height, room.width / aspect));
    if (aspect >= 1)
        width = round(height * aspect);
    else
        height = round(width / aspect);
    width = fmax(width, 1);
    height = fmax(height, 1);
    return (LqRect){floor(room.x + (room.width - width) / 2),
                    floor(room.y + (room.height - height) / 2), width, height};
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

static gboolean lens_equal(const LqLens *a, const LqLens *b) {
    return a->projection == b->projection && a->fov_y == b->fov_y &&
           a->ortho_height == b->ortho_height && a->near == b->near && a->far == b->far &&
           a->shift_x == b->shift_x && a->shift_y == b->shift_y && a->sensor == b->sensor &&
           a->depth_of_field == b->depth_of_field && a->focus_distance == b->focus_distance &&
           a->f_stop == b->f_stop;
}

gboolean lq_view_equal(const LqView *a, const LqView *b) {
    return lq_vec3_distance(a->translation, b->translation) == 0 &&
           a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y &&
           a->rotation.z == b->rotation.z && a->rotation.w == b->rotation.w &&
           lens_equal(&a->lens, &b->lens);
}

static gboolean is_perspective(const LqScreen *screen) {
    return screen->view.lens.projection == LQ_PROJECTION_PERSPECTIVE;
}

static LqIntrinsics get_intrinsics(const LqScreen *screen) {
    return lq_lens_get_intrinsics(&screen->view.lens, screen->rect.width, screen->rect.height);
}

double lq_screen_get_depth(const LqScreen *screen, LqVec3 position) {
    return lq_vec3_dot(lq_vec3_sub(position, screen->view.translation),
                       lq_view_get_forward(&screen->view));
}

double lq_screen_get_unit(const LqScreen *screen, double depth) {
    return (is_perspective(screen) ? depth : 1) / get_intrinsics(screen).focal;
}

LqVec3 lq_screen_get_sight(const LqScreen *screen, LqVec3 position) {
    return is_perspective(screen)
               ? lq_vec3_normalize(lq_vec3_sub(position, screen->view.translation))
               : lq_view_get_forward(&screen->view);
}

LqRay lq_screen_get_ray(const LqScreen *screen, LqPoint point) {
    LqRect rect = screen->rect;
    return lq_ray_from_view(&screen->view, point.x - rect.x, point.y - rect.y, rect.width,
                            rect.height);
}

static LqPoint project(const LqScreen *screen, LqVec3 position) {
    LqRect rect = screen->rect;
    LqVec3 pixel = lq_view_project(&screen->view, position, rect.width, rect.height);
    return (LqPoint){rect.x + pixel.x, rect.y + pixel.y};
}

gboolean lq_screen_project(const LqScreen *screen, LqVec3 position, LqPoint *out) {
    if (!(lq_screen_get_depth(screen, position) > screen->view.lens.near))
        return FALSE;
    *out = project(screen, position);
    return TRUE;
}

enum { PLANE_COUNT = 5 };

/* How far inside the near plane and the four sides a position is. Each is linear in it. */
static void measure_planes(const LqScreen *screen, LqVec3 position, double out[PLANE_COUNT]) {
    LqVec3 local = lq_quat_rotate(lq_quat_conjugate(screen->view.rotation),
                                  lq_vec3_sub(position, screen->view.translation));
    LqIntrinsics intrinsics = get_intrinsics(screen);
    double w = is_perspective(screen) ? -local.z : 1;
    double x = intrinsics.center_x * w + local.x * intrinsics.focal;
    double y = intrinsics.center_y * w - local.y * intrinsics.focal;
    out[0] = -local.z - screen->view.lens.near;
    out[1] = x;
    out[2] = screen->rect.width * w - x;
    out[3] = y;
    out[4] = screen->rect.height * w - y;
}

/* Shortens a segment to the part in view. FALSE if there is none. */
static gboolean clip_segment(const LqScreen *screen, LqVec3 *a, LqVec3 *b) {
    double at_a[PLANE_COUNT], at_b[PLANE_COUNT], from = 0, to = 1;
    measure_planes(screen, *a, at_a);
    measure_planes(screen, *b, at_b);
    for (int i = 0; i < PLANE_COUNT; i++) {
        if (at_a[i] < 0 && at_b[i] < 0)
            return FALSE;
        if (at_a[i] < 0)
            from = fmax(from, at_a[i] / (at_a[i] - at_b[i]));
        else if (at_b[i] < 0)
            to = fmin(to, at_a[i] / (at_a[i] - at_b[i]));
    }
    if (from > to)
        return FALSE;
    LqVec3 start = lq_vec3_lerp(*a, *b, from);
    *b = lq_vec3_lerp(*a, *b, to);
    *a = start;
    return TRUE;
}

gboolean lq_screen_project_segment(const LqScreen *screen, LqVec3 a, LqVec3 b, LqPoint out[2]) {
    if (!clip_segment(screen, &a, &b))
        return FALSE;
    out[0] = project(screen, a);
    out[1] = project(screen, b);
    return TRUE;
}
