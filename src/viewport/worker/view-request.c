#include "view-request.h"

static gboolean pane_equal(const LqPane *a, const LqPane *b) {
    return a->width == b->width && a->height == b->height && a->profile == b->profile &&
           lq_view_equal(&a->view, &b->view);
}

gboolean lq_view_request_equal(const LqViewRequest *a, const LqViewRequest *b) {
    return lq_scene_snapshot_equal(&a->moment, &b->moment) && pane_equal(&a->main, &b->main) &&
           pane_equal(&a->inset, &b->inset) && a->is_framed == b->is_framed &&
           a->scale == b->scale && a->has_grid == b->has_grid && a->outlined == b->outlined;
}

static void release_image(gpointer image) {
    lq_image_unref(image);
}

GdkTexture *lq_texture_new_for_image(LqImage *image) {
    gsize stride = lq_image_get_stride(image);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(image->pixels, stride * image->height,
                                                         release_image, lq_image_ref(image));
    return gdk_memory_texture_new((int)image->width, (int)image->height, GDK_MEMORY_R8G8B8A8, bytes,
                                  stride);
}

static LqViewLayer keep_layer(LqViewLayer layer, double coarseness) {
    if (!layer.texture || layer.coarseness > coarseness)
        return (LqViewLayer){0};
    return (LqViewLayer){g_object_ref(layer.texture), layer.coarseness, .samples = layer.samples};
}

LqViewResult *lq_view_result_new(const LqViewRequest *order, double coarseness,
                                 const LqViewResult *before) {
    LqViewResult *showing = g_new(LqViewResult, 1);
    *showing = (LqViewResult){*order, coarseness};
    showing->order.moment = lq_scene_snapshot_ref(order->moment);
    if (!before || !lq_scene_snapshot_equal(&order->moment, &before->order.moment))
        return showing;
    if (pane_equal(&order->main, &before->order.main))
        showing->picture = keep_layer(before->picture, coarseness);
    if (pane_equal(&order->inset, &before->order.inset))
        showing->inset = keep_layer(before->inset, coarseness);
    return showing;
}

void lq_view_result_free(LqViewResult *showing) {
    lq_scene_snapshot_clear(&showing->order.moment);
    g_clear_object(&showing->picture.texture);
    g_clear_pointer(&showing->picture.shared, lq_shared_image_free);
    g_clear_object(&showing->inset.texture);
    g_clear_object(&showing->guides);
    g_free(showing);
}
