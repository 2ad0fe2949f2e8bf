/* A picture in memory: sRGB, straight alpha, top row first, rows packed, four channels a pixel.
 * Whoever makes it fills it; after that it is immutable and any thread may read it. */
#pragma once

#include <glib.h>

typedef struct {
    guint width, height;
    guint bits;         /* a channel: 8, or 16 in this machine's byte order */
    gboolean has_alpha; /* FALSE where the fourth channel is known to be opaque */
    void *pixels;
} LqImage;

/* The pixels are not cleared. */
LqImage *lq_image_new(guint width, guint height, guint bits, gboolean has_alpha);
LqImage *lq_image_ref(LqImage *image);
void lq_image_unref(LqImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqImage, lq_image_unref)

gsize lq_image_get_stride(const LqImage *image);

/* `index` counts channels from the first pixel. */
static inline guint lq_image_get_code(const LqImage *image, gsize index) {
    return image->bits == 8 ? ((const guint8 *)image->pixels)[index]
                            : ((const guint16 *)image->pixels)[index];
}

/* The code that stands for 1. */
static inline guint lq_image_get_max_code(const LqImage *image) {
    return (1U << image->bits) - 1;
}

/* The same, rounded to 8 bits. */
static inline guint8 lq_image_get_code_8(const LqImage *image, gsize index) {
    guint code = lq_image_get_code(image, index);
    return (guint8)(image->bits == 8 ? code : (code + 128) / 257);
}
