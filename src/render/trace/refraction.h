/* The lobe of the light that crosses the boundary of a volume, through GGX's microfacets (Walter
 * and others, 2007). It scatters all that it gets, so its value is its pdf. Going into a denser
 * medium it only refracts, since the specular lobe has reflected. Going into a thinner one it also
 * reflects, totally past the critical angle. Pure functions on values. */
#pragma once

#include "ggx.h"

typedef struct {
    float eta;     /* the index beyond the boundary over the one on the view's side */
    float f0, f90; /* the reflectance into a denser medium, straight on and at a grazing angle */
} LqBoundary;

/* Over solid angle, for a light on the view's side of the lobe's microfacets, and on the other. */
float lq_boundary_get_reflection_pdf(const LqBoundary *boundary, const LqGgx *lobe, LqF4 view,
                                     LqF4 light);
float lq_boundary_get_refraction_pdf(const LqBoundary *boundary, const LqGgx *lobe, LqF4 view,
                                     LqF4 light);

/* Scatters the view at the microfacet with that normal. `choice` is random, from 0 to 1. Returns
 * whether it was refracted. */
gboolean lq_boundary_scatter(const LqBoundary *boundary, LqF4 normal, LqF4 view, float choice,
                             LqF4 *light);
