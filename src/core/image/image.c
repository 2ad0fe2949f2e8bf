#include "image/image.h"

LqImage *lq_image_new(guint width, guint height, guint bits, gboolean has_alpha) {
    LqImage *image = g_atomic_rc_box_new(LqImage);
    *image = (LqImage){width, height, bits, has_alpha, NULL};
    image->pixels = g_malloc_n(height, lq_image_get_stride(image));
    return image;
}

LqImage *lq_image_ref(LqImage *image) {
    return g_atomic_rc_box_acquire(image);
}

static void image_clear(gpointer image) {
    g_free(((LqImage *)image)->pixels);
}

void lq_image_unref(LqImage *image) {
    g_atomic_rc_box_release_full(image, image_clear);
}

gsize lq_image_get_stride(const LqImage *image) {
    return (gsize)image->width * 4 * (image->bits / 8);
}
