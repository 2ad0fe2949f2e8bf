#include "view-request.h"

static gboolean pane_equal(const LqPane *a, const LqPane *b) {
    return a->width == b->width && a->height == b->height && a->profile == b->profile &&
           a->is_film == b->is_film && lq_view_equal(&a->view, &b->view);
}

gboolean lq_view_request_equal(const LqViewRequest *a, const LqViewRequest *b) {
    return lq_scene_snapshot_equal(&a->snapshot, &b->snapshot) && pane_equal(&a->main, &b->main) &&
           pane_equal(&a->inset, &b->inset) && a->is_camera_view == b->is_camera_view &&
           a->scale == b->scale && a->has_grid == b->has_grid && a->outlined == b->outlined;
}

GdkTexture *lq_texture_new_for_image(LqImage *image) {
    gsize stride = lq_image_get_stride(image);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(
        image->pixels, stride * image->height, (GDestroyNotify)lq_image_unref, lq_image_ref(image));
    return gdk_memory_texture_new((int)image->width, (int)image->height, GDK_MEMORY_R8G8B8A8, bytes,
                                  stride);
}

static void keep_layer(LqViewLayer *layer, const LqViewLayer *before) {
    if (before->texture && before->downscale <= layer->downscale)
        *layer = (LqViewLayer){g_object_ref(before->texture), before->downscale, before->samples};
}

LqViewResult *lq_view_result_new(const LqViewRequest *request, double downscale,
                                 const LqViewResult *before) {
    LqViewResult *result = g_new(LqViewResult, 1);
    /* The inset is small, so it is never drawn smaller still. */
    *result = (LqViewResult){*request, downscale, {NULL, downscale}, {NULL, fmin(downscale, 1)}};
    result->request.snapshot = lq_scene_snapshot_ref(request->snapshot);
    if (!before || !lq_scene_snapshot_equal(&request->snapshot, &before->request.snapshot))
        return result;
    if (pane_equal(&request->main, &before->request.main))
        keep_layer(&result->image, &before->image);
    if (pane_equal(&request->inset, &before->request.inset))
        keep_layer(&result->inset, &before->inset);
    return result;
}

void lq_view_result_free(LqViewResult *result) {
    lq_scene_snapshot_clear(&result->request.snapshot);
    g_clear_object(&result->image.texture);
    g_clear_pointer(&result->image.shared, lq_shared_image_free);
    g_clear_object(&result->inset.texture);
    g_clear_pointer(&result->grid, g_array_unref);
    g_clear_object(&result->outline);
    g_free(result);
}
