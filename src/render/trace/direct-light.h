/* The light that a surface gets straight from its sources, found by aiming rays at them. */
#pragma once

#include "integrator.h"

/* The radiance that it sends back along the path. Of the light of the sky and of emitters, it holds
 * the share that is not left to the path's next bounce. */
LqF4 lq_direct_light_sample(const LqPathState *trail, const LqHitGeometry *site,
                            const LqBsdf *bsdf);

/* The density over directions of aiming from `point` at a site of a triangle with that chance. */
float lq_hit_geometry_get_pdf(const LqHitGeometry *site, LqF4 point, float chance);
