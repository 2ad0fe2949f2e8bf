/* Where the points that an image shows lie, so that shadows are drawn for those alone. It knows no
 * graphics API. Pure functions. */
#pragma once

#include "camera/camera.h"

/* Adds LqBox around every sample that shows a surface. `depths` are those of the perspective view's
 * frustum, row by row, and 0 where there is nothing. */
void lq_receivers_add_samples(GArray *boxes, const LqView *view, const float *depths, guint width,
                              guint height);
