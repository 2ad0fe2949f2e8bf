#include "silhouette.h"

#include "camera/frustum.h"
#include "node-hierarchy.h"

typedef struct {
    guint8 *pixels;
    const LqCamera *camera;
} Mask;

/* The first pixel whose centre is at or after `edge`, within 0 to `size`. */
static gsize find_first_pixel(double edge, double size) {
    double last = edge > 0.5 ? MIN(edge, size) - 0.5 : 0;
    gint64 whole = (gint64)last; /* quicker than ceil */
    return (gsize)(whole + ((double)whole < last));
}

/* The polygon is convex. Neighbours compute a shared edge alike, so no crack opens. */
static void fill(const Mask *mask, const LqVec3 *corners, guint count) {
    double top = INFINITY, bottom = -INFINITY;
    for (guint i = 0; i < count; i++) {
        top = MIN(top, corners[i].y);
        bottom = MAX(bottom, corners[i].y);
    }
    gsize end = find_first_pixel(bottom, mask->camera->height);
    for (gsize row = find_first_pixel(top, mask->camera->height); row < end; row++) {
        double y = (double)row + 0.5, left = INFINITY, right = -INFINITY;
        for (guint i = 0, before = count - 1; i < count; before = i++) {
            gboolean descends = corners[before].y < corners[i].y;
            LqVec3 a = corners[descends ? before : i], b = corners[descends ? i : before];
            if (y < a.y || y >= b.y)
                continue;
            double x = lq_lerp(a.x, b.x, (y - a.y) / (b.y - a.y));
            left = MIN(left, x);
            right = MAX(right, x);
        }
        gsize from = find_first_pixel(left, mask->camera->width),
              to = find_first_pixel(right, mask->camera->width);
        if (from < to)
            memset(&mask->pixels[row * (gsize)mask->camera->width + from], 1, to - from);
    }
}

/* Whether it holds no pixel that is still to be covered. Only x and y count. */
static gboolean is_covered(const Mask *mask, LqBox box) {
    double width = mask->camera->width, height = mask->camera->height;
    gsize left = find_first_pixel(box.min.x, width), right = find_first_pixel(box.max.x, width);
    gsize end = left < right ? find_first_pixel(box.max.y, height) : 0;
    for (gsize row = find_first_pixel(box.min.y, height); row < end; row++)
        if (memchr(&mask->pixels[row * (gsize)width + left], 0, right - left))
            return FALSE;
    return TRUE;
}

static void draw_whole_triangle(const Mask *mask, LqVec3 a, LqVec3 b, LqVec3 c) {
    LqVec3 low = {MIN(a.x, b.x), MIN(a.y, b.y)}, high = {MAX(a.x, b.x), MAX(a.y, b.y)};
    LqBox box = {{MIN(low.x, c.x), MIN(low.y, c.y)}, {MAX(high.x, c.x), MAX(high.y, c.y)}};
    if (!is_covered(mask, box))
        fill(mask, (LqVec3[]){a, b, c}, 3);
}

static void draw_clipped_triangle(const Mask *mask, const LqVec3 *points, const guint32 *indices) {
    double plane = -mask->camera->view.lens.near;
    LqVec3 corners[4];
    guint count = 0;
    for (guint i = 0; i < 3; i++) {
        LqVec3 a = points[indices[i]], b = points[indices[(i + 1) % 3]];
        if (a.z <= plane)
            corners[count++] = lq_camera_project_local(mask->camera, a);
        if ((a.z <= plane) != (b.z <= plane))
            corners[count++] = lq_camera_project_local(
                mask->camera, lq_vec3_lerp(a, b, (plane - a.z) / (b.z - a.z)));
    }
    fill(mask, corners, count);
}

static void draw_item(const Mask *mask, const LqSceneItem *item) {
    const LqPrimitive *primitive = item->primitive;
    LqMat4 model_view = lq_camera_get_model_view(mask->camera, &item->world);
    double plane = -mask->camera->view.lens.near;
    g_autofree LqVec3 *points = g_new(LqVec3, primitive->vertex_count);
    g_autofree LqVec3 *projected = g_new(LqVec3, primitive->vertex_count);
    for (guint i = 0; i < primitive->vertex_count; i++) {
        points[i] = lq_mat4_transform_point(&model_view, lq_scene_item_get_vertex(item, i));
        projected[i] = lq_camera_project_local(mask->camera, points[i]);
    }
    for (guint i = 0; i + 2 < primitive->indices.count; i += 3) {
        const guint32 *at = &primitive->indices.items[i];
        int in_front =
            (points[at[0]].z <= plane) + (points[at[1]].z <= plane) + (points[at[2]].z <= plane);
        if (in_front == 3)
            draw_whole_triangle(mask, projected[at[0]], projected[at[1]], projected[at[2]]);
        else if (in_front > 0)
            draw_clipped_triangle(mask, points, at);
    }
}

/* In pixels: the whole image if the box reaches the near plane. */
static LqBox project_bounds(const LqCamera *camera, LqBox bounds) {
    LqBox box = LQ_BOX_EMPTY;
    LqMat4 to_camera = lq_camera_get_model_view(camera, &LQ_MAT4_IDENTITY);
    for (int i = 0; i < 8; i++) {
        LqVec3 corner = lq_mat4_transform_point(&to_camera, lq_box_get_corner(bounds, i));
        if (!(corner.z <= -camera->view.lens.near))
            return (LqBox){{0}, {camera->width, camera->height}};
        box = lq_box_include(box, lq_camera_project_local(camera, corner));
    }
    return box;
}

guint8 *lq_silhouette_draw(const LqScene *scene, const LqFrame *frame, guint node,
                           const LqView *view, guint width, guint height) {
    g_autofree gboolean *belongs = g_new(gboolean, scene->drawables.count + 1);
    for (guint i = 0; i < scene->drawables.count; i++)
        belongs[i] = lq_drawable_belongs_to(scene, &scene->drawables.items[i], node);
    g_autoptr(LqPosedScene) posed = lq_posed_scene_new_subset(scene, belongs);
    lq_posed_scene_pose(posed, frame);
    LqCamera camera = lq_camera_make(view, width, height);
    LqFrustum frustum = lq_camera_get_frustum(&camera);
    Mask mask = {g_malloc0_n(width, height), &camera};
    LQ_EACH (item, posed->list)
        if (lq_scene_item_shows_triangles(item) && lq_frustum_sees(&frustum, item->bounds) &&
            !is_covered(&mask, project_bounds(&camera, item->bounds)))
            draw_item(&mask, item);
    return mask.pixels;
}

typedef struct {
    const LqScene *scene;
    guint node;
} Selection;

static gboolean stops_ray(gpointer data, const LqSurfacePoint *point) {
    const Selection *selection = data;
    return lq_surface_point_get_coverage(point, 0) > 0 ||
           lq_drawable_belongs_to(selection->scene, point->ray_item->item->drawable,
                                  selection->node);
}

gboolean lq_silhouette_is_hidden(const LqRayScene *rays, guint node, LqRay ray) {
    Selection selection = {lq_ray_scene_get_posed(rays)->scene, node};
    LqRayHit hit;
    return lq_ray_scene_cast_filtered(rays, ray, &(LqRayFilter){TRUE, stops_ray, &selection},
                                      &hit) &&
           !lq_drawable_belongs_to(selection.scene, hit.drawable, node);
}
