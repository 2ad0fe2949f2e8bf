#include "silhouette.h"

#include "node-hierarchy.h"

typedef struct {
    guint8 *pixels;
    const LqCamera *camera;
} Mask;

/* The first pixel whose centre is at or after `edge`, within 0 to `size`. */
static gsize find_first_pixel(double edge, double size) {
    return edge > 0 ? (gsize)ceil(MIN(edge, size) - 0.5) : 0;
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

static void draw_triangle(const Mask *mask, const LqVec3 *points, const guint32 *indices) {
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
    g_autofree LqVec3 *points = g_new(LqVec3, primitive->vertex_count);
    for (guint i = 0; i < primitive->vertex_count; i++)
        points[i] = lq_mat4_transform_point(&model_view, lq_scene_item_get_vertex(item, i));
    for (guint i = 0; i + 2 < primitive->indices.count; i += 3)
        draw_triangle(mask, points, &primitive->indices.items[i]);
}

guint8 *lq_silhouette_draw(const LqScene *scene, const LqFrame *frame, guint node,
                           const LqView *view, guint width, guint height) {
    g_autofree gboolean *belongs = g_new(gboolean, scene->drawables.count + 1);
    for (guint i = 0; i < scene->drawables.count; i++)
        belongs[i] = lq_drawable_belongs_to(scene, &scene->drawables.items[i], node);
    g_autoptr(LqPosedScene) posed = lq_posed_scene_new_subset(scene, belongs);
    lq_posed_scene_pose(posed, frame);
    LqCamera camera = lq_camera_make(view, width, height);
    Mask mask = {g_malloc0_n(width, height), &camera};
    LQ_EACH (item, posed->list)
        if (lq_scene_item_shows_triangles(item))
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
