#include "visibility.h"

/* A blended surface is there where it gives at least this much of its pixel. */
#define LEAST_COVERAGE 0.5F
/* Pixels: short, so that a step stays on this side of a plane's horizon. */
#define STEP 0.125

void lq_visibility_clear(LqVisibility *lookout) {
    g_clear_pointer(&lookout->postures, g_free);
}

gboolean lq_visibility_init(LqVisibility *lookout, LqScenery *scenery, const LqFrame *frame,
                            const LqView *view, const LqPassRequest *request,
                            GCancellable *cancellable, GError **error) {
    LqRayItems pieces = lq_scenery_get_pieces(scenery);
    guint width = request->width, height = request->height;
    *lookout = (LqVisibility){scenery, lq_camera_rays_from_view(view, width, height),
                              g_new0(LqViewMesh, pieces.count), request->mask_bias};
    if (!lq_scenery_pose(scenery, frame, view->translation, &lookout->eye, cancellable, error))
        return FALSE;
    for (guint i = 0; i < pieces.count; i++) {
        const LqRayItem *piece = &pieces.items[i];
        if (piece->item->visible)
            lookout->postures[i] =
                (LqViewMesh){piece->positions,
                             lq_camera_get_model_view(&lookout->eye.camera, &piece->item->world)};
    }
    return TRUE;
}

typedef struct {
    const LqVisibility *lookout;
    double x, y;
} Glance;

static guint get_piece_number(const LqVisibility *lookout, const LqSurfacePoint *spot) {
    return (guint)(spot->piece - lq_scenery_get_pieces(lookout->scenery).items);
}

/* The texels that pass in one pixel of the image, along (x, y). */
static float measure_stride(const Glance *glance, const LqSurfacePoint *spot,
                            const LqBoundTexture *map, double x, double y) {
    const LqVisibility *lookout = glance->lookout;
    const LqViewMesh *posture = &lookout->postures[get_piece_number(lookout, spot)];
    LqTrianglePoint here, there;
    if (!lq_triangle_point_find(spot, posture, &lookout->eye.camera, glance->x, glance->y, &here) ||
        !lq_triangle_point_find(spot, posture, &lookout->eye.camera, glance->x + x * STEP,
                                glance->y + y * STEP, &there))
        return 0;
    float u = (float)((there.u - here.u) / STEP), v = (float)((there.v - here.v) / STEP);
    LqSurfacePoint change = *spot;
    change.weights = (LqF4){-u - v, u, v};
    return lq_bound_texture_measure_step(map, lq_surface_point_get_uv(&change, map));
}

/* Reads the mipmap level that the picture does, so that distant holes close in both alike. */
static gboolean is_there(gpointer glance, const LqSurfacePoint *spot) {
    const LqBoundTexture *map = &spot->piece->maps[LQ_TEXTURE_BASE_COLOR];
    float level = map->pyramid ? log2f(fmaxf(measure_stride(glance, spot, map, 1, 0),
                                             measure_stride(glance, spot, map, 0, 1)))
                               : 0;
    return lq_surface_point_get_coverage(
               spot, level + ((const Glance *)glance)->lookout->mask_bias) >= LEAST_COVERAGE;
}

gboolean lq_visibility_find(const LqVisibility *lookout, double x, double y, LqVisiblePoint *out) {
    LqRayF beam = lq_camera_rays_generate(&lookout->eye, x + (LQ_PIXEL_CENTER.u - 0.5),
                                          y + (LQ_PIXEL_CENTER.v - 0.5), (LqSample2D){0});
    LqRayQuery probe = {beam, TRUE, is_there, &(Glance){lookout, x, y}};
    float distance = 0;
    if (!lq_scenery_cast(lookout->scenery, &probe, &out->spot, &distance))
        return FALSE;
    out->piece = get_piece_number(lookout, &out->spot);
    const LqViewMesh *posture = &lookout->postures[out->piece];
    if (!lq_triangle_point_find(&out->spot, posture, &lookout->eye.camera, x, y, &out->landmark))
        out->landmark = lq_triangle_point_from_spot(&out->spot);
    return lq_triangle_point_project(&out->landmark, posture, &lookout->eye.camera, &out->pixel);
}

LqF4 lq_visibility_get_normal(const LqVisibility *lookout, const LqVisiblePoint *glimpse) {
    const LqSceneItem *item = glimpse->spot.piece->item;
    LqSurfacePoint spot = glimpse->spot;
    float u = (float)glimpse->landmark.u, v = (float)glimpse->landmark.v;
    spot.weights = (LqF4){1 - u - v, u, v};
    gboolean is_back =
        item->material->double_sided &&
        lq_triangle_point_shows_back(&glimpse->landmark, &lookout->postures[glimpse->piece],
                                     &lookout->eye.camera);
    return lq_surface_point_get_normal(&spot) * (is_back ? -1.0F : 1.0F);
}
