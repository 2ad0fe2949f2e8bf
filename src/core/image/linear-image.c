#include "image/linear-image.h"

LqLinearImage *lq_linear_image_new(guint width, guint height) {
    LqLinearImage *image = g_new(LqLinearImage, 1);
    *image = (LqLinearImage){width, height, g_malloc_n((gsize)width * height, sizeof(float[4]))};
    return image;
}

void lq_linear_image_free(LqLinearImage *image) {
    g_free(image->pixels);
    g_free(image);
}
