/* Fades, dissolves and titles, on a finished picture. They mix its sRGB codes, as video editors do,
 * so that a fade looks even. Each changes `picture`, which nobody else may hold yet. */
#pragma once

#include "image/image.h"
#include "image/sprite.h"

/* The weighted sum of the picture and `other`, which has the same size and bits, or is NULL. What
 * the weights leave over is black or, in a picture with alpha, clear. */
void lq_picture_mix(LqImage *picture, double weight, const LqImage *other, double other_weight);
/* `x` and `y` are as lq_sprite_place takes them. */
void lq_picture_add_sprite(LqImage *picture, const LqSprite *sprite, double x, double y,
                           double opacity);
