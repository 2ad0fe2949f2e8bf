#include "image/image.h"

#include <sys/mman.h>

#define HUGE_PAGE ((gsize)2 << 20)
#define CACHE_LINE 64

/* Faulting a texture in by pages of 4 KiB takes nearly as long as decoding it. */
static void *allocate_rows(gsize count, gsize stride) {
    gsize huge_bytes = count * stride / HUGE_PAGE * HUGE_PAGE;
    void *rows = g_aligned_alloc(count, stride, huge_bytes > 0 ? HUGE_PAGE : CACHE_LINE);
    if (huge_bytes > 0)
        madvise(rows, huge_bytes, MADV_HUGEPAGE);
    return rows;
}

LqImage *lq_image_new(guint width, guint height, guint bits, gboolean has_alpha) {
    LqImage *image = g_atomic_rc_box_new(LqImage);
    *image = (LqImage){width, height, bits, has_alpha, NULL};
    image->pixels = allocate_rows(height, lq_image_get_stride(image));
    return image;
}

LqImage *lq_image_ref(LqImage *image) {
    return g_atomic_rc_box_acquire(image);
}

static void image_clear(gpointer image) {
    g_aligned_free(((LqImage *)image)->pixels);
}

void lq_image_unref(LqImage *image) {
    g_atomic_rc_box_release_full(image, image_clear);
}

gsize lq_image_get_stride(const LqImage *image) {
    return (gsize)image->width * 4 * (image->bits / 8);
}
