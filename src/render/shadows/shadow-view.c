#include "shadow-view.h"

/* Metres: little is seen from nearer than this, unless the whole scene is smaller. */
#define CLOSE_UP 0.6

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

/* Distance does not shrink things in a parallel view, so all that it shows counts alike. */
static LqShadowFocus bound_parallel_view(const LqShadowView *shadow_view) {
    const LqView *view = &shadow_view->camera->view;
    LqVec3 middle = {shadow_view->camera->width / 2, shadow_view->camera->height / 2, 0};
    LqRay axis = {lq_camera_unproject(shadow_view->camera, middle),
                  lq_quat_rotate(view->rotation, (LqVec3){0, 0, -1}), view->lens.far};
    double radius = view->lens.ortho_height *
                    hypot(shadow_view->camera->width / shadow_view->camera->height, 1) / 2;
    LqBox seen = LQ_BOX_EMPTY;
    LQ_EACH_IN_ARRAY (const LqDraw, draw, shadow_view->draws)
        seen = lq_box_union(seen, draw->item->bounds);
    LqVec3 margin = {radius, radius, radius};
    double span[2] = {view->lens.near, view->lens.far};
    /* If the view misses the box, nothing is seen and any focus will do. */
    lq_ray_clip_to_box(axis, (LqBox){lq_vec3_sub(seen.min, margin), lq_vec3_add(seen.max, margin)},
                       span);
    return (LqShadowFocus){lq_ray_get_point(axis, (span[0] + span[1]) / 2),
                           hypot(radius, (span[1] - span[0]) / 2)};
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
