/* An HDR image in memory: linear RGBA floats, colour multiplied by alpha, top row first, rows
 * packed. Whoever makes it fills it; after that it is immutable and any thread may read it. */
#pragma once

#include <glib.h>

typedef struct {
    guint width, height;
    float (*pixels)[4];
} LqLinearImage;

/* The pixels are not cleared. */
LqLinearImage *lq_linear_image_new(guint width, guint height);
void lq_linear_image_free(LqLinearImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqLinearImage, lq_linear_image_free)
