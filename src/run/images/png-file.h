/* The PNG files of a run. Safe on any thread. */
#pragma once

#include "codecs.h" /* lq_png_decode */

/* RGB, or RGBA for an image with alpha, in the image's depth. The file says that it is sRGB and
 * holds nothing else but pixels, so the same image is the same bytes. */
GBytes *lq_png_encode(const LqImage *image);
