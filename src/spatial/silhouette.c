#include "silhouette.h"

#include "placement.h"

typedef struct {
    guint8 *pixels;
    double width, height;
    const LqView *view;
    LqIntrinsics intrinsics;
} Mask;

/* From the view's axes to pixels. */
static LqVec3 project(const Mask *mask, LqVec3 point) {
    double scale = mask->intrinsics.focal;
    if (mask->view->lens.projection == LQ_PROJECTION_PERSPECTIVE)
        scale /= -point.z;
    return (LqVec3){mask->intrinsics.center_x + point.x * scale,
                    mask->intrinsics.center_y - point.y * scale, 0};
}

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
    gsize end = find_first_pixel(bottom, mask->height);
    for (gsize row = find_first_pixel(top, mask->height); row < end; row++) {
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
        gsize from = find_first_pixel(left, mask->width), to = find_first_pixel(right, mask->width);
        if (from < to)
            memset(&mask->pixels[row * (gsize)mask->width + from], 1, to - from);
    }
}

static void draw_triangle(const Mask *mask, const LqVec3 *points, const guint32 *indices) {
    double plane = -mask->view->lens.near;
    LqVec3 corners[4];
    guint count = 0;
    for (guint i = 0; i < 3; i++) {
        LqVec3 a = points[indices[i]], b = points[indices[(i + 1) % 3]];
        if (a.z <= plane)
            corners[count++] = project(mask, a);
        if ((a.z <= plane) != (b.z <= plane))
            corners[count++] = project(mask, lq_vec3_lerp(a, b, (plane - a.z) / (b.z - a.z)));
    }
    fill(mask, corners, count);
}

static LqMat4 get_matrix_to_view(const LqView *view, LqMat4 matrix) {
    matrix.m[12] -= view->translation.x;
    matrix.m[13] -= view->translation.y;
    matrix.m[14] -= view->translation.z;
    LqMat4 turn = lq_mat4_from_transform(
        &(LqTransform){.rotation = lq_quat_conjugate(view->rotation), .scale = {1, 1, 1}});
    return lq_mat4_multiply(&turn, &matrix);
}

static void draw_placement(const LqPlacement *placement, gpointer data) {
    const Mask *mask = data;
    const LqPrimitive *primitive = placement->primitive;
    LqMat4 to_view = get_matrix_to_view(mask->view, placement->matrix);
    g_autofree LqVec3 *points = g_new(LqVec3, primitive->vertex_count);
    const float *position = placement->positions;
    for (guint i = 0; i < primitive->vertex_count; i++, position += 3)
        points[i] =
            lq_mat4_transform_point(&to_view, (LqVec3){position[0], position[1], position[2]});
    for (guint i = 0; i + 2 < primitive->indices.count; i += 3)
        draw_triangle(mask, points, &primitive->indices.items[i]);
}

guint8 *lq_silhouette_draw(const LqScene *scene, const LqFrame *frame, guint node,
                           const LqView *view, guint width, guint height) {
    Mask mask = {g_malloc0_n(width, height), width, height, view,
                 lq_lens_get_intrinsics(&view->lens, width, height)};
    lq_placements_visit(scene, frame, node, draw_placement, &mask);
    return mask.pixels;
}
