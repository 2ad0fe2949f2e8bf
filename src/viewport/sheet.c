#include "sheet.h"

static gboolean pane_equal(const LqPane *a, const LqPane *b) {
    return a->width == b->width && a->height == b->height && lq_view_equal(&a->view, &b->view);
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

static LqLayer keep_layer(LqLayer layer, double coarseness) {
    if (!layer.texture || layer.coarseness > coarseness)
        return (LqLayer){0};
    return (LqLayer){g_object_ref(layer.texture), layer.coarseness};
}

LqSheet *lq_sheet_new(const LqOrder *order, double coarseness, const LqSheet *before) {
    LqSheet *sheet = g_new(LqSheet, 1);
    *sheet = (LqSheet){*order, coarseness};
    sheet->order.moment = lq_moment_ref(order->moment);
    if (!before || !lq_moment_equal(&order->moment, &before->order.moment))
        return sheet;
    if (pane_equal(&order->main, &before->order.main))
        sheet->picture = keep_layer(before->picture, coarseness);
    if (pane_equal(&order->inset, &before->order.inset))
        sheet->inset = keep_layer(before->inset, coarseness);
    return sheet;
}

void lq_sheet_free(LqSheet *sheet) {
    lq_moment_clear(&sheet->order.moment);
    g_clear_object(&sheet->picture.texture);
    g_clear_object(&sheet->inset.texture);
    g_clear_object(&sheet->guides);
    g_free(sheet);
}
