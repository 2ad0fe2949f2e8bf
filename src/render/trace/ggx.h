/* The GGX microfacet lobe with Smith's height-correlated masking, and no Fresnel term. `alpha` is
 * roughness squared. All directions are units that leave the surface. Safe on any thread. */
#pragma once

#include "sampling.h"
#include "shading/lobes.h"

typedef struct {
    LqF4 normal;
    float alpha;
    float facing; /* the cosine of the view, above 0 */
} LqGgx;

typedef struct {
    float value;   /* times the cosine of the light */
    float density; /* with which lq_ggx_sample gives that light */
} LqGgxValue;

LqGgxValue lq_ggx_evaluate(const LqGgx *lobe, LqF4 light, LqF4 halfway);
/* A few lights fall below the surface, where the lobe has no value. */
LqF4 lq_ggx_sample(const LqGgx *lobe, LqF4 view, LqSample2D sample);

/* With Schlick's Fresnel term, the lobe reflects f0 * head_on + f90 * grazing of an even sky. */
typedef struct {
    float head_on, grazing;
} LqGgxAlbedo;

LqGgxAlbedo lq_ggx_get_albedo(const LqGgx *lobe);
