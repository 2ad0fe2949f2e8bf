#include "image/composite.h"

/* Premultiplied, from 0 to 1. */
typedef float Pixel __attribute__((vector_size(16)));

static inline Pixel load(const LqImage *image, gsize index) {
    Pixel codes = {(float)lq_image_get_code(image, 4 * index),
                   (float)lq_image_get_code(image, 4 * index + 1),
                   (float)lq_image_get_code(image, 4 * index + 2),
                   (float)lq_image_get_code(image, 4 * index + 3)};
    Pixel pixel = codes * (1 / (float)lq_image_get_max_code(image));
    float alpha = image->has_alpha ? pixel[3] : 1;
    pixel[3] = 1;
    return pixel * alpha;
}

static inline void store(LqImage *image, gsize index, Pixel pixel) {
    float alpha = image->has_alpha ? pixel[3] : 1, most = (float)lq_image_get_max_code(image);
    Pixel codes = pixel * (alpha > 0 ? most / alpha : 0) + 0.5F;
    codes[3] = alpha * most + 0.5F;
    for (gsize i = 0; i < 4; i++) {
        if (image->bits == 16)
            ((guint16 *)image->pixels)[4 * index + i] = (guint16)MIN(codes[i], most);
        else
            ((guint8 *)image->pixels)[4 * index + i] = (guint8)MIN(codes[i], most);
    }
}

void lq_picture_mix(LqImage *picture, double weight, const LqImage *other, double other_weight) {
    LqImage own = *picture; /* a copy, which stores of pixels cannot change */
    for (gsize i = 0; i < (gsize)own.width * own.height; i++)
        store(&own, i,
              load(&own, i) * (float)weight +
                  (other ? load(other, i) * (float)other_weight : (Pixel){0}));
}

void lq_picture_add_sprite(LqImage *picture, const LqSprite *sprite, double x, double y,
                           double opacity) {
    guint left = lq_sprite_place(x, sprite->width, picture->width);
    guint top = lq_sprite_place(y, sprite->height, picture->height);
    for (gsize row = 0; row < sprite->height; row++)
        for (gsize column = 0; column < sprite->width; column++) {
            guint32 argb = sprite->pixels[row * sprite->width + column];
            if (argb == 0)
                continue;
            gsize index = (top + row) * picture->width + left + column;
            Pixel over = (Pixel){(float)(argb >> 16 & 255), (float)(argb >> 8 & 255),
                                 (float)(argb & 255), (float)(argb >> 24)} *
                         (float)(opacity / 255);
            store(picture, index, over + load(picture, index) * (1 - over[3]));
        }
}
