#include "showing.h"

static gboolean pane_equal(const LqPane *a, const LqPane *b) {
    return a->width == b->width && a->height == b->height && a->profile == b->profile &&
           lq_view_equal(&a->view, &b->view);
}

gboolean lq_order_equal(const LqOrder *a, const LqOrder *b) {
    return lq_moment_equal(&a->moment, &b->moment) && pane_equal(&a->main, &b->main) &&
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

static LqPicture keep_layer(LqPicture layer, double coarseness) {
    if (!layer.texture || layer.coarseness > coarseness)
        return (LqPicture){0};
    return (LqPicture){g_object_ref(layer.texture), layer.coarseness, .samples = layer.samples};
}

LqShowing *lq_showing_new(const LqOrder *order, double coarseness, const LqShowing *before) {
    LqShowing *showing = g_new(LqShowing, 1);
    *showing = (LqShowing){*order, coarseness};
    showing->order.moment = lq_moment_ref(order->moment);
    if (!before || !lq_moment_equal(&order->moment, &before->order.moment))
        return showing;
    if (pane_equal(&order->main, &before->order.main))
        showing->picture = keep_layer(before->picture, coarseness);
    if (pane_equal(&order->inset, &before->order.inset))
        showing->inset = keep_layer(before->inset, coarseness);
    return showing;
}

void lq_showing_free(LqShowing *showing) {
    lq_moment_clear(&showing->order.moment);
    g_clear_object(&showing->picture.texture);
    g_clear_pointer(&showing->picture.shared, lq_shared_image_free);
    g_clear_object(&showing->inset.texture);
    g_clear_object(&showing->guides);
    g_free(showing);
}
