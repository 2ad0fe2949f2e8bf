/* The smaller levels of a texture, made on the CPU so that they are the same on every device and
 * are made beside decoding. Safe on any thread. */
#pragma once

#include "image/image.h"

/* Levels from the full size down to one texel. */
guint lq_mipmaps_count(guint width, guint height);

/* Of LqImage: `image`, and then each level at half the size of the one before, with its bits.
 * With `is_srgb`, colours are averaged as light. The caller frees the array. */
GPtrArray *lq_mipmaps_make(LqImage *image, gboolean is_srgb);
