#include "painter.h"

#include "guides.h"

struct LqPainter {
    LqDevice *device;
    LqRenderer *renderer;
    LqMoment moment; /* that `frame` poses */
    LqFrame *frame;
    LqGeometry *geometry; /* made when it is first needed */
    gboolean is_geometry_posed;
};

LqPainter *lq_painter_new(void) {
    return g_new0(LqPainter, 1);
}

static void forget_scene(LqPainter *painter) {
    g_clear_pointer(&painter->geometry, lq_geometry_free);
    g_clear_pointer(&painter->frame, lq_frame_free);
    lq_moment_clear(&painter->moment);
}

void lq_painter_unload(LqPainter *painter) {
    forget_scene(painter);
    g_clear_pointer(&painter->renderer, lq_renderer_free);
    g_clear_pointer(&painter->device, lq_device_unref);
}

void lq_painter_free(LqPainter *painter) {
    lq_painter_unload(painter);
    g_free(painter);
}

gboolean lq_painter_load(LqPainter *painter, const LqScene *scene, LqProgressFunc progress,
                         gpointer data, GCancellable *cancellable, GError **error) {
    forget_scene(painter);
    if (painter->renderer)
        return lq_renderer_set_scene(painter->renderer, scene, progress, data, cancellable, error);
    if (!painter->device)
        painter->device = lq_device_open(NULL, error);
    if (painter->device)
        painter->renderer =
            lq_renderer_new(painter->device, scene, progress, data, cancellable, error);
    return painter->renderer != NULL;
}

static gboolean pose(LqPainter *painter, const LqMoment *moment, GError **error) {
    if (lq_moment_equal(&painter->moment, moment))
        return TRUE;
    if (painter->moment.plan != moment->plan) {
        g_clear_pointer(&painter->frame, lq_frame_free);
        painter->frame = lq_frame_new(moment->plan);
    }
    lq_moment_clear(&painter->moment);
    painter->is_geometry_posed = FALSE;
    if (!lq_frame_sample(painter->frame, moment->time))
        return lq_fail(error, LQ_ERROR_INVALID, _("Tick %s has no exact form in a sub-sequence"),
                       lq_time_format(moment->time).text);
    painter->moment = lq_moment_ref(*moment);
    return TRUE;
}

static gboolean pose_geometry(LqPainter *painter, GError **error) {
    if (!painter->geometry)
        painter->geometry = lq_geometry_new(painter->moment.scene, error);
    if (painter->geometry && !painter->is_geometry_posed)
        painter->is_geometry_posed = lq_geometry_pose(painter->geometry, painter->frame, error);
    return painter->is_geometry_posed;
}

static void release_image(gpointer image) {
    lq_image_unref(image);
}

static GdkTexture *draw(LqPainter *painter, const LqPane *pane, double coarseness, GError **error) {
    LqRenderSettings settings = lq_default_render_settings;
    settings.width = (guint)ceil(pane->width / fmax(coarseness, 1));
    settings.height = (guint)ceil(pane->height / fmax(coarseness, 1));
    settings.antialias = coarseness == 0;
    LqImage *image =
        lq_renderer_draw(painter->renderer, painter->frame, &pane->view, &settings, error);
    if (!image)
        return NULL;
    gsize stride = lq_image_get_stride(image);
    g_autoptr(GBytes) bytes =
        g_bytes_new_with_free_func(image->pixels, stride * image->height, release_image, image);
    return gdk_memory_texture_new((int)image->width, (int)image->height, GDK_MEMORY_R8G8B8A8, bytes,
                                  stride);
}

static gboolean finish_layer(LqPainter *painter, LqLayer *layer, const LqPane *pane,
                             double coarseness, GError **error) {
    if (layer->texture || pane->width == 0)
        return TRUE;
    *layer = (LqLayer){draw(painter, pane, coarseness, error), coarseness == 0};
    return layer->texture != NULL;
}

static double find_focus_depth(const LqGeometry *geometry, const LqView *view) {
    LqVec3 forward = lq_view_get_forward(view);
    LqRay axis = {lq_vec3_add(view->translation, lq_vec3_scale(forward, view->lens.near)), forward,
                  view->lens.far - view->lens.near};
    LqHit hit;
    return lq_geometry_cast(geometry, axis, LQ_FACES_DRAWN, &hit) ? view->lens.near + hit.distance
                                                                  : 0;
}

gboolean lq_painter_finish_sheet(LqPainter *painter, LqSheet *sheet, GError **error) {
    const LqOrder *order = &sheet->order;
    gboolean is_sharp = sheet->coarseness == 0, is_kept = sheet->picture.texture != NULL;
    gint64 start = g_get_monotonic_time();
    if (!pose(painter, &order->moment, error) ||
        !finish_layer(painter, &sheet->picture, &order->main, sheet->coarseness, error))
        return FALSE;
    sheet->seconds = is_kept ? 0 : (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    if (!finish_layer(painter, &sheet->inset, &order->inset, is_sharp ? 0 : 1, error) ||
        ((is_sharp || order->has_grid) && !pose_geometry(painter, error)))
        return FALSE;
    if (is_sharp)
        sheet->focus_depth = find_focus_depth(painter->geometry, &order->main.view);
    if (order->has_grid || order->outlined != LQ_NONE)
        sheet->guides = lq_guides_draw(order, painter->frame, painter->geometry, is_sharp);
    return TRUE;
}

GdkTexture *lq_painter_draw_shot(LqPainter *painter, const LqMoment *moment, guint width,
                                 guint height, GError **error) {
    if (!pose(painter, moment, error))
        return NULL;
    const LqShot *shot = lq_frame_get_shot(painter->frame);
    if (shot)
        return draw(painter, &(LqPane){shot->view, width, height}, 0, error);
    lq_fail(error, LQ_ERROR_INVALID, _("No camera covers tick %s"),
            lq_time_format(moment->time).text);
    return NULL;
}

gboolean lq_painter_pick(LqPainter *painter, const LqMoment *moment, LqRay ray, guint *node,
                         GError **error) {
    if (!pose(painter, moment, error) || !pose_geometry(painter, error))
        return FALSE;
    LqHit hit;
    *node = lq_geometry_cast(painter->geometry, ray, LQ_FACES_DRAWN, &hit) ? hit.node : LQ_NONE;
    return TRUE;
}
