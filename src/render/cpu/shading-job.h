/* One image for the kernel to shade: a raster frame, or one sample of a converged frame. All of it
 * is borrowed, and tiles on any thread read it. */
#pragma once

#include "lights/punctual-source.h"
#include "lights/sky-prefilter.h"
#include "rasterizer.h"
#include "rough-glass.h"

/* Directions among which a converged sample chooses each pixel's ray to the sky. */
#define LQ_SKY_CANDIDATES 64

typedef struct {
    LqF4 direction;
    LqF4 weight; /* its radiance over its pdf */
} LqSkyCandidate;

/* How a pixel's footprint chooses mipmap levels. */
typedef struct {
    float bias; /* is added to the level of its longer side */
    /* The share of the way from that level to the one of its area, up to one level. */
    float anisotropy;
    /* 1 is trilinear. At 4, two levels blend only in the middle quarter of the way between them, as
     * on many GPUs, and most points read just one. */
    float steepness;
} LqMipmapping;

struct LqShadingJob {
    const LqRenderSettings *settings;
    const LqRayScene *rays;
    LqVec3 origin; /* in the World, of the rays and the lights */
    gboolean is_multisampled;
    float gain;
    LqMipmapping mipmapping;
    float mask_bias; /* added to the mipmap levels of alpha tests */

    LQ_LIST_OF(LqPunctualSource) lights;
    const LqEnvironment *environment;
    LqF4 panorama_right;
    const LqPanorama *sky_levels; /* LQ_SKY_LEVELS of them, or NULL with no panorama */

    /* Of a converged sample. */
    guint32 key, index;                   /* the frame's, and the sample's */
    const LqF4 *light_offsets;            /* by light: the point of its disc that casts shadows */
    const LqSkyCandidate *sky_candidates; /* NULL where nothing occludes the sky */

    LqImage *image;            /* is filled, or else */
    LqFilm *film;              /* is added to */
    LqRoughGlass *rough_glass; /* takes the pixels that show it; NULL if the scene has none */
};

/* Whether the edges of shadows are supersampled, for which a pixel needs its neighbours. */
static inline gboolean lq_shading_job_smooths_shadows(const LqShadingJob *job) {
    return job->is_multisampled && job->settings->shadows && job->lights.count > 0;
}

static inline gboolean lq_shading_job_shows_panorama(const LqShadingJob *job) {
    return job->sky_levels && job->environment->show_panorama && !job->settings->transparent;
}
