/* The path tracer's BSDF: glTF's material model, as in shading/layers.h. Punctual
 * lights follow glTF's formulas exactly. All other light also gets multiple scattering, so that
 * white stays white. Pure functions on values; directions point away from the surface. */
#pragma once

#include "surface.h"

typedef enum {
    LQ_LOBE_DIFFUSE, /* and sheen */
    LQ_LOBE_SPECULAR,
    LQ_LOBE_CLEARCOAT,
    LQ_LOBE_TRANSMISSION,
    LQ_LOBE_COUNT,
} LqLobe;

/* Borrows its surface. */
typedef struct {
    const LqSurfaceMaterial *surface;
    LqF4 diffuse, sheen, head_on, grazing; /* the factors of the lobes */
    float clearcoat;
    LqF4 passed;       /* the share of the light from behind that comes through */
    float unreflected; /* that share before its tint, which a boundary may still reflect */
    float probabilities[LQ_LOBE_COUNT];
} LqBsdf;

void lq_bsdf_init(LqBsdf *bsdf, const LqSurfaceMaterial *surface);

/* Radiance along the view for each lux of a punctual light, on either side. */
LqF4 lq_bsdf_reflect_light(const LqBsdf *bsdf, LqF4 light);

typedef struct {
    LqF4 value; /* times the cosine of the light */
    float pdf;  /* of lq_bsdf_sample */
} LqBsdfValue;

/* Leaves out what clear glass passes. */
LqBsdfValue lq_bsdf_evaluate(const LqBsdf *bsdf, LqF4 light);

typedef struct {
    LqLobe lobe;
    LqF4 light;
    LqF4 weight; /* value / pdf; black if the path ends */
    float pdf;   /* 0 for straight through a clear thin wall, and infinite at a clear boundary */
} LqBsdfSample;

/* `choice` is one more random number, which only a boundary reads. */
LqBsdfSample lq_bsdf_sample(const LqBsdf *bsdf, LqSample2D sample, float choice);
/* The same, of clear glass's transmission lobe alone. */
LqBsdfSample lq_bsdf_sample_clear(const LqBsdf *bsdf, float choice);
