#include "visibility.h"

/* Pixels: short, so that a step stays on this side of a plane's horizon. */
#define STEP 0.125

void lq_visibility_clear(LqVisibility *visibility) {
    g_clear_pointer(&visibility->meshes, g_free);
}

gboolean lq_visibility_init(LqVisibility *visibility, LqRayScene *rays, const LqFrame *frame,
                            const LqView *view, const LqPassRequest *request,
                            GCancellable *cancellable, GError **error) {
    *visibility =
        (LqVisibility){rays, lq_camera_rays_from_view(view, request->width, request->height),
                       .mask_bias = request->mask_bias};
    if (!lq_ray_scene_pose_for_camera(rays, frame, &visibility->source, cancellable, error))
        return FALSE;
    visibility->meshes =
        lq_view_meshes_new(lq_ray_scene_get_posed(rays), &visibility->source.camera);
    return TRUE;
}

typedef struct {
    const LqVisibility *visibility;
    double x, y;
} PixelQuery;

/* The texels that pass in one pixel of the image, along (x, y). */
static float measure_footprint(const PixelQuery *query, const LqSurfacePoint *surface,
                               const LqBoundTexture *texture, double x, double y) {
    const LqVisibility *visibility = query->visibility;
    const LqViewMesh *mesh = &visibility->meshes[surface->ray_item->number];
    LqTrianglePoint here, there;
    if (!lq_triangle_point_find(surface, mesh, &visibility->source.camera, query->x, query->y,
                                &here) ||
        !lq_triangle_point_find(surface, mesh, &visibility->source.camera, query->x + x * STEP,
                                query->y + y * STEP, &there))
        return 0;
    float u = (float)((there.u - here.u) / STEP), v = (float)((there.v - here.v) / STEP);
    LqSurfacePoint change = *surface;
    change.weights = (LqF4){-u - v, u, v};
    return lq_bound_texture_measure_step(texture, lq_surface_point_get_uv(&change, texture));
}

/* Reads the mipmap level that the picture does, so that distant holes close in both alike. */
static gboolean is_solid(gpointer data, const LqSurfacePoint *surface) {
    const PixelQuery *query = data;
    const LqBoundTexture *texture = &surface->ray_item->textures[LQ_TEXTURE_BASE_COLOR];
    float level = texture->mips ? log2f(fmaxf(measure_footprint(query, surface, texture, 1, 0),
                                              measure_footprint(query, surface, texture, 0, 1)))
                                : 0;
    return lq_surface_point_get_coverage(surface, level + query->visibility->mask_bias) >=
           LQ_SOLID_COVERAGE;
}

gboolean lq_visibility_find(const LqVisibility *visibility, double x, double y,
                            LqVisiblePoint *out) {
    LqRayF ray = lq_camera_rays_generate(&visibility->source, x + (LQ_PIXEL_CENTER_X - 0.5),
                                         y + (LQ_PIXEL_CENTER_Y - 0.5), 0, 0);
    LqRayFilter filter = {TRUE, is_solid, &(PixelQuery){visibility, x, y}};
    float distance = 0;
    if (!lq_ray_scene_intersect(visibility->rays, &ray, &filter, &out->surface, &distance))
        return FALSE;
    const LqViewMesh *mesh = &visibility->meshes[out->surface.ray_item->number];
    lq_triangle_point_find(&out->surface, mesh, &visibility->source.camera, x, y, &out->exact);
    return lq_triangle_point_project(&out->exact, mesh, &visibility->source.camera, &out->pixel);
}

LqF4 lq_visibility_get_normal(const LqVisibility *visibility, const LqVisiblePoint *seen) {
    LqSurfacePoint surface = seen->surface;
    float u = (float)seen->exact.u, v = (float)seen->exact.v;
    surface.weights = (LqF4){1 - u - v, u, v};
    gboolean is_back =
        surface.ray_item->item->material->double_sided &&
        lq_triangle_point_shows_back(&seen->exact, &visibility->meshes[surface.ray_item->number],
                                     &visibility->source.camera);
    return lq_surface_point_get_normal(&surface) * (is_back ? -1.0F : 1.0F);
}
