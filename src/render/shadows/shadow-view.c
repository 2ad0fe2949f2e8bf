#include "shadow-view.h"

/* Metres: little is seen from nearer than this, unless the whole scene is smaller. */
#define CLOSE_UP 0.6

LqBox lq_shadow_view_get_bounds(const LqShadowView *shadow_view, double reach) {
    const LqView *view = &shadow_view->camera->view;
    const LqCamera *camera = shadow_view->camera;
    double far = fmin(fmin(view->lens.far, reach), G_MAXFLOAT);
    LqBox projected = {{0, 0, view->lens.near}, {camera->width, camera->height, far}};
    LqBox box = LQ_BOX_EMPTY;
    for (int i = 0; i < 8; i++)
        box = lq_box_include(box, lq_camera_unproject(camera, lq_box_get_corner(projected, i)));
    return lq_box_intersect(box, lq_box_around(view->translation, reach));
}

gboolean lq_shadow_view_sees_within(const LqShadowView *shadow_view, double reach) {
    LqCamera camera = *shadow_view->camera;
    if (reach <= camera.view.lens.near)
        return FALSE;
    camera.view.lens.far = MIN(camera.view.lens.far, reach);
    LqFrustum frustum = lq_camera_get_frustum(&camera);
    LQ_EACH_IN_ARRAY (const LqDraw, draw, shadow_view->draws) {
        LqBox bounds = draw->item->bounds;
        if (lq_box_get_nearest_distance(bounds, frustum.origin) < reach &&
            lq_frustum_sees(&frustum, bounds))
            return TRUE;
    }
    return FALSE;
}

/* Narrows [*first, *last] to where start + t * direction lies between low and high. */
static void clip_to_slab(double start, double direction, double low, double high, double *first,
                         double *last) {
    if (direction == 0)
        return;
    double a = (low - start) / direction, b = (high - start) / direction;
    *first = fmax(*first, fmin(a, b));
    *last = fmin(*last, fmax(a, b));
}

/* Distance does not shrink things in a parallel view, so all that it shows counts alike. */
static LqShadowFocus bound_parallel_view(const LqShadowView *shadow_view) {
    const LqView *view = &shadow_view->camera->view;
    LqVec3 middle = {shadow_view->camera->width / 2, shadow_view->camera->height / 2, 0};
    LqVec3 start = lq_camera_unproject(shadow_view->camera, middle);
    LqVec3 ahead = lq_quat_rotate(view->rotation, (LqVec3){0, 0, -1});
    double radius = view->lens.ortho_height *
                    hypot(shadow_view->camera->width / shadow_view->camera->height, 1) / 2;
    LqBox seen = LQ_BOX_EMPTY;
    LQ_EACH_IN_ARRAY (const LqDraw, draw, shadow_view->draws)
        seen = lq_box_union(seen, draw->item->bounds);
    double first = view->lens.near, last = view->lens.far;
    clip_to_slab(start.x, ahead.x, seen.min.x - radius, seen.max.x + radius, &first, &last);
    clip_to_slab(start.y, ahead.y, seen.min.y - radius, seen.max.y + radius, &first, &last);
    clip_to_slab(start.z, ahead.z, seen.min.z - radius, seen.max.z + radius, &first, &last);

    return (LqShadowFocus){lq_vec3_add(start, lq_vec3_scale(ahead, (first + last) / 2)),
                           hypot(radius, (last - first) / 2)};
}

LqShadowFocus lq_shadow_view_get_focus(const LqShadowView *shadow_view, const LqPosedScene *posed) {
    if (lq_frustum_is_parallel(shadow_view->frustum))
        return bound_parallel_view(shadow_view);
    LqBox box = LQ_BOX_EMPTY;
    LQ_EACH (item, posed->list)
        if (item->visible)
            box = lq_box_union(box, item->bounds);
    LqVec3 eye = shadow_view->camera->view.translation;
    LqVec3 nearest = {CLAMP(eye.x, box.min.x, box.max.x), CLAMP(eye.y, box.min.y, box.max.y),
                      CLAMP(eye.z, box.min.z, box.max.z)};
    return (LqShadowFocus){nearest, fmin(2 * lq_box_get_radius(box), CLOSE_UP)};
}
