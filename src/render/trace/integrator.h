/* The path integrator: follows one sample of one pixel from the camera on. Any number of threads
 * may trace at once. */
#pragma once

#include "bsdf.h"
#include "emitter-tree.h"
#include "film.h"
#include "lights/environment-light.h"
#include "medium.h"

/* One posed moment, all borrowed. */
typedef struct {
    const LqRenderSettings *settings;
    const LqRayScene *rays;
    const LqEmitterTree *emitters;
    const LqEnvironmentLight *sky;
    const GArray *punctuals;
    LqCameraRays source;
} LqPathContext;

/* What a path draws random numbers for, anew at each surface. */
typedef enum {
    LQ_PATH_DIMENSION_COVERAGE, /* and the wavelength */
    LQ_PATH_DIMENSION_BOUNCE,
    LQ_PATH_DIMENSION_SURVIVAL, /* and whether a boundary reflects */
    LQ_PATH_DIMENSION_CHOICES,  /* of punctual lights, and of an emitter */
    LQ_PATH_DIMENSION_PUNCTUAL,
    LQ_PATH_DIMENSION_EMITTER,
    LQ_PATH_DIMENSION_SKY,
    LQ_PATH_DIMENSION_COUNT,
} LqPathDimension;

typedef struct {
    const LqPathContext *context;
    guint32 key, index; /* the pixel's, and the sample's */
    guint surfaces;     /* that it has left behind */
    guint bounces;      /* of those, all but the clear glass that it went through */
    /* It has gone only through glass, so it sees what the camera would: the background, unlit
     * colours as they are, and no backs of one-sided surfaces. */
    gboolean is_camera_ray;
    /* The volume that it is in, and the one behind the surface that it has hit; NULL for air. */
    const LqMaterial *medium, *medium_behind;
} LqPathState;

static inline LqSample2D lq_path_get_random(const LqPathState *path, LqPathDimension dimension) {
    return lq_sample_get(path->key, path->index,
                         LQ_DIMENSION_FREE + path->surfaces * LQ_PATH_DIMENSION_COUNT + dimension);
}

/* The multiple importance weight of the strategy whose pdf is `own`. */
static inline float lq_power_heuristic(float own, float other) {
    float ratio = other / own;
    return 1 / (1 + ratio * ratio);
}

/* direct-light.c: the radiance that the surface sends back along the path. Light from the sky and
 * emitters has its multiple importance weight; the path's next bounce finds the rest. */
LqF4 lq_direct_light_sample(const LqPathState *path, const LqHitGeometry *geometry,
                            const LqBsdf *bsdf);

/* The pdf over solid angle, seen from `position`, of a uniform sample of a triangle that was chosen
 * with that probability. */
float lq_hit_geometry_get_pdf(const LqHitGeometry *geometry, LqF4 position, float probability);

/* Adds sample `index` of the pixel. `key` is the pixel's own. */
void lq_path_trace_sample(const LqPathContext *context, guint x, guint y, guint32 key,
                          guint32 index, LqFilmPixel *sum);
