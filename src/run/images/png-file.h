/* The PNG files of a run. Safe on any thread. */
#pragma once

#include "base/error.h"
#include "image/image.h"

/* RGB, or RGBA for an image with alpha, in the image's depth. The file says that it is sRGB and
 * holds nothing else but pixels, so the same image is the same bytes. */
GBytes *lq_png_encode(const LqImage *image);
/* The stored values, with no conversion of colour. */
LqImage *lq_png_decode(GBytes *bytes, GError **error);
