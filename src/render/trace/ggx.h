/* The GGX microfacet lobe with Smith's height-correlated masking, and no Fresnel term. `alpha` is
 * roughness squared. All directions are unit vectors from the surface. Safe on any thread. */
#pragma once

#include "sampling.h"
#include "shading/brdf.h"

typedef struct {
    LqF4 normal;
    float alpha;
    float n_dot_v; /* above 0 */
    /* If above 0, the lobe is anisotropic: it has this alpha along the unit `direction`. */
    float long_alpha;
    LqF4 direction;
} LqGgx;

typedef struct {
    float value; /* times the cosine of the light */
    float pdf;   /* of lq_ggx_sample */
} LqGgxValue;

LqGgxValue lq_ggx_evaluate(const LqGgx *lobe, LqF4 view, LqF4 light, LqF4 halfway);
/* Samples visible normals. A few directions fall below the surface, where the lobe is 0. */
LqF4 lq_ggx_sample(const LqGgx *lobe, LqF4 view, LqSample2D sample);

/* Of an isotropic lobe: one of all the microfacet normals that the view sees, and its pdf. */
LqF4 lq_ggx_sample_normal(const LqGgx *lobe, LqF4 view, LqSample2D sample);
float lq_ggx_get_normal_pdf(const LqGgx *lobe, LqF4 view, LqF4 normal);

/* With Schlick's Fresnel term, the lobe's directional albedo is f0 * head_on + f90 * grazing. */
typedef struct {
    float head_on, grazing;
} LqGgxAlbedo;

LqGgxAlbedo lq_ggx_get_albedo(const LqGgx *lobe, LqF4 view);
