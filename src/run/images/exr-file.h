/* The OpenEXR files of a run. Safe on any thread. */
#pragma once

#include "layer.h"

/* Scan lines of 32-bit channels, with ZIP compression. The header holds only what the format
 * requires, so the same layer is the same bytes. */
GBytes *lq_exr_encode(const LqLayer *layer);
/* Fails unless the file has that size, and just the channels of that kind. */
LqLayer *lq_exr_decode(GBytes *bytes, LqLayerKind kind, guint width, guint height, GError **error);
