#include "visibility.h"

/* Pixels: short, so that a step stays on this side of a plane's horizon. */
#define STEP 0.125
/* Barycentrics. Farther outside, the triangle is a sliver whose plane says nothing of that point.
 */
#define MAX_OUTSIDE 0.05

void lq_visibility_clear(LqVisibility *visibility) {
    g_clear_pointer(&visibility->meshes, g_free);
}

gboolean lq_visibility_init(LqVisibility *visibility, LqRayScene *rays, const LqFrame *frame,
                            const LqView *view, const LqPassRequest *request, gboolean traces,
                            GCancellable *cancellable, GError **error) {
    *visibility =
        (LqVisibility){rays, lq_camera_rays_from_view(view, request->width, request->height),
                       .mask_bias = request->mask_bias};
    if (!traces)
        lq_ray_scene_pose_items(rays, frame, view->translation);
    else if (!lq_ray_scene_pose_for_camera(rays, frame, &visibility->source, cancellable, error))
        return FALSE;
    visibility->meshes =
        lq_view_meshes_new(lq_ray_scene_get_posed(rays), &visibility->source.camera);
    return TRUE;
}

typedef struct {
    const LqVisibility *visibility;
    const LqImagePoint *points;
} PacketQuery;

/* The mipmap level of a whole pixel. */
static float find_level(const LqVisibility *visibility, const LqSurfacePoint *surface,
                        const LqBoundTexture *texture, LqImagePoint at) {
    const LqCamera *camera = &visibility->source.camera;
    LqViewTriangle triangle =
        lq_view_mesh_get_triangle(&visibility->meshes[surface->ray_item->number], surface->corners);
    LqTrianglePoint here, there;
    float texels = 0;
    if (!lq_view_triangle_find(&triangle, camera, at.x, at.y, &here))
        return 0;
    for (int down = 0; down < 2; down++) {
        if (!lq_view_triangle_find(&triangle, camera, at.x + STEP * !down, at.y + STEP * down,
                                   &there))
            continue;
        float u = (float)((there.u - here.u) / STEP), v = (float)((there.v - here.v) / STEP);
        LqSurfacePoint change = *surface;
        change.weights = (LqF4){-u - v, u, v};
        texels = fmaxf(texels, lq_bound_texture_measure_step(
                                   texture, lq_surface_point_get_uv(&change, texture)));
    }
    return log2f(texels);
}

/* Reads the mipmap level that the picture does, so that distant holes close in both alike. */
static gboolean is_solid(gpointer data, guint ray, const LqSurfacePoint *surface) {
    const PacketQuery *query = data;
    const LqBoundTexture *texture = &surface->ray_item->textures[LQ_TEXTURE_BASE_COLOR];
    float level =
        texture->mips ? find_level(query->visibility, surface, texture, query->points[ray]) : 0;
    return lq_surface_point_get_coverage(surface, level + query->visibility->mask_bias) >=
           LQ_SOLID_COVERAGE;
}

static gboolean is_solid_for_one(gpointer query, const LqSurfacePoint *surface) {
    return is_solid(query, 0, surface);
}

static LqRayF get_ray(const LqVisibility *visibility, LqImagePoint point) {
    return lq_camera_rays_generate(&visibility->source, point.x + (LQ_PIXEL_CENTER_X - 0.5),
                                   point.y + (LQ_PIXEL_CENTER_Y - 0.5), 0, 0);
}

LqElement lq_visibility_trace_one(const LqVisibility *visibility, LqImagePoint point) {
    LqRayF ray = get_ray(visibility, point);
    LqRayFilter filter = {TRUE, is_solid_for_one, &(PacketQuery){visibility, &point}};
    LqSurfacePoint hit;
    float distance = 0;
    return lq_ray_scene_intersect(visibility->rays, &ray, &filter, &hit, &distance)
               ? (LqElement){hit.ray_item, hit.element}
               : (LqElement){0};
}

void lq_visibility_trace(const LqVisibility *visibility, const LqImagePoint *points, guint count,
                         LqElement *seen) {
    LqRayPacket packet = {
        .is_coherent = TRUE, .any_hit = is_solid, .data = &(PacketQuery){visibility, points}};
    for (guint i = 0; i < count; i++)
        lq_ray_packet_set(&packet, i, get_ray(visibility, points[i]));
    if (!lq_ray_scene_intersect_packet(visibility->rays, &packet, count, seen))
        for (guint i = 0; i < count; i++)
            seen[i] = lq_visibility_trace_one(visibility, points[i]);
}

static LqTrianglePoint keep_near_triangle(LqTrianglePoint point) {
    if (point.u > -MAX_OUTSIDE && point.v > -MAX_OUTSIDE && point.u + point.v < 1 + MAX_OUTSIDE)
        return point;
    double u = CLAMP(point.u, 0, 1);
    return (LqTrianglePoint){u, CLAMP(point.v, 0, 1 - u)};
}

static void load_element(const LqVisibility *visibility, LqElement element, LqVisiblePoint *point) {
    const LqRayItem *ray_item = element.ray_item;
    point->surface = lq_surface_point_make(ray_item, element.number, 0, 0);
    const guint32 *corners = point->surface.corners;
    point->triangle = lq_view_mesh_get_triangle(&visibility->meshes[ray_item->number], corners);
    gboolean is_back = ray_item->item->material->double_sided &&
                       lq_view_triangle_shows_back(&point->triangle, &visibility->source.camera);
    lq_surface_point_load_normals(&point->surface, point->normals);
    for (int i = 0; i < 3; i++)
        point->normals[i] =
            lq_f4_combine(ray_item->normal_axes, is_back ? -point->normals[i] : point->normals[i]);
    point->normals[1] -= point->normals[0];
    point->normals[2] -= point->normals[0];
}

gboolean lq_visibility_locate(const LqVisibility *visibility, LqElement element, LqImagePoint at,
                              LqVisiblePoint *point) {
    const LqCamera *camera = &visibility->source.camera;
    if (!element.ray_item)
        return FALSE;
    if (element.ray_item != point->surface.ray_item || element.number != point->surface.element)
        load_element(visibility, element, point);
    lq_view_triangle_find(&point->triangle, camera, at.x, at.y, &point->exact);
    point->exact = keep_near_triangle(point->exact);
    return lq_view_triangle_project(&point->triangle, point->exact, camera, &point->pixel);
}
