/* False-colour images of a run's OpenEXR layers. Safe on any thread. */
#pragma once

#include "image/image.h"
#include "images/layer.h"

/* The caller releases the picture, and frees the `legend`, which says what its colours mean.
 * Depth, flow and radiance are scaled to the range of this one layer. */
LqImage *lq_layer_paint(const LqLayer *layer, char **legend);
/* The values of one pixel. `objects` is the manifest's table of ids, or NULL. The caller frees
 * it. */
char *lq_layer_describe_pixel(const LqLayer *layer, guint x, guint y, const char *objects);
