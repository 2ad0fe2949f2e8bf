/* The camera of one sample. Pure functions on values. */
#pragma once

#include "model/view.h"
#include "samples.h"

/* Metres: the focal length over twice the f-stop. 0 with no depth of field, or no perspective. */
double lq_lens_get_aperture_radius(const LqLens *lens);

/* The pinhole view from one point of the aperture, shifted so that whatever lies at the focus
 * distance stays in its pixel. `height` is the image's. Its pixel centres see what lies at `pixel`
 * within each pixel of `view`, so (0.5, 0.5) for both samples gives `view` itself. */
LqView lq_view_through_lens(const LqView *view, double height, LqSample aperture, LqSample pixel);
