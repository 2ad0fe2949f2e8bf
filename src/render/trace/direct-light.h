/* Next-event estimation: the light that a surface gets straight from its sources. */
#pragma once

#include "integrator.h"

/* The radiance that the surface sends back along the path. The light of the sky and of emitters has
 * its multiple importance weight; the path's next bounce finds the rest. */
LqF4 lq_direct_light_sample(const LqPathState *path, const LqHitGeometry *geometry,
                            const LqBsdf *bsdf);

/* The pdf over solid angle, seen from `position`, of a uniform sample of a triangle that was chosen
 * with that probability. */
float lq_hit_geometry_get_pdf(const LqHitGeometry *geometry, LqF4 position, float probability);
