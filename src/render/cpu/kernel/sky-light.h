/* The environment's light on a vector of points, and how much of it the scene blocks.
 *
 * A point is lit by the whole sky, prefiltered. In a converged sample, that light is then kept or
 * dropped by one ray, whose direction is chosen in proportion to its part in the light. So a
 * surface in the open, and one that is shut in, have no noise at all. */
#pragma once

#include "lights/panorama.h"
#include "sample-views.h"
#include "shading/panorama.h"
#include "shadows.h"
#include "trace/ggx.h"

LQ_INLINE LqPanoramaUv locate_in_panorama(const LqShadingJob *job, LqReal3 direction) {
    LqPanoramaUv uv = lq_panorama_locate(direction, lq_real3_from_f4(job->panorama_right),
                                         lq_real3_from_f4((LqF4){0, 1, 0}));
    return (LqPanoramaUv){lq_real_saturate(uv.u), lq_real_saturate(uv.v)};
}

LQ_INLINE LqReal3 scale_by_intensity(const LqShadingJob *job, const LqF4 texels[LQ_LANES]) {
    return lq_real3_scale(lq_real3_from_floats4(lq_floats4_from_quads(texels)),
                          LQ_FLOATS((float)job->environment->panorama_intensity));
}

static LqReal3 read_background(const LqShadingJob *job, LqReal3 direction) {
    LqPanoramaUv uv = locate_in_panorama(job, direction);
    LqF4 texels[LQ_LANES];
    for (int i = 0; i < LQ_LANES; i++)
        texels[i] = lq_panorama_read(job->environment->panorama, uv.u[i], uv.v[i]);
    return scale_by_intensity(job, texels);
}

/* The sky as a surface of that roughness reflects it, around `direction`. */
static LqReal3 read_sky(const LqShadingJob *job, LqReal3 direction, LqFloats roughness) {
    LqPanoramaUv uv = locate_in_panorama(job, direction);
    LqFloats levels = lq_floats_sqrt(lq_real_saturate(roughness)) * (LQ_SKY_LEVELS - 1);
    LqF4 texels[LQ_LANES];
    for (int i = 0; i < LQ_LANES; i++) {
        int level = (int)levels[i];
        const LqPanorama *sharper = &job->sky_levels[level];
        texels[i] = lq_panorama_read(sharper, uv.u[i], uv.v[i]);
        if (levels[i] > (float)level)
            texels[i] = lq_f4_mix(texels[i], lq_panorama_read(sharper + 1, uv.u[i], uv.v[i]),
                                  levels[i] - (float)level);
    }
    return lq_real3_add(from_vec3(job->environment->ambient), scale_by_intensity(job, texels));
}

LQ_INLINE LqReal3 read_reflection(const LqShadingJob *job, LqReal3 normal, LqReal3 view,
                                  LqFloats roughness) {
    return job->sky_levels
               ? read_sky(job, lq_specular_direction(normal, view, roughness), roughness)
               : from_vec3(job->environment->ambient);
}

/* Radiance towards the camera, by lobe. */
typedef struct {
    LqReal3 diffuse, specular, clearcoat;
} SkyLight;

LQ_INLINE SkyLight reflect_sky(const LqShadingJob *job, const Surface *surface,
                               const LqSkyWeights *weights) {
    const LqShadingPoint *s = &surface->shading;
    LqReal3 around_normal = job->sky_levels ? read_sky(job, s->normal, LQ_FLOATS(1.0F))
                                            : from_vec3(job->environment->ambient);
    SkyLight light = {
        lq_real3_mul(weights->diffuse, around_normal),
        lq_real3_mul(weights->specular,
                     job->sky_levels
                         ? read_reflection(job, lq_reflecting_normal(*s, surface->layers), s->view,
                                           s->roughness)
                         : around_normal)};
    if (surface->layers & LQ_HAS_CLEARCOAT)
        light.clearcoat = lq_real3_scale(
            read_reflection(job, s->clearcoat_normal, s->view, s->clearcoat_roughness),
            s->clearcoat);
    return light;
}

/* ---- Occlusion ---- */

/* For each channel, the candidate that `random` picks in proportion to the light that it gives. */
static void pick_candidates(const LqShadingJob *job, LqReal3 normal, LqFloats random,
                            LqInts picks[3]) {
    LqReal3 sums[LQ_SKY_CANDIDATES], total = {0};
    for (int i = 0; i < LQ_SKY_CANDIDATES; i++) {
        const LqSkyCandidate *candidate = &job->sky_candidates[i];
        LqFloats cosine =
            lq_real_max(lq_real3_dot(normal, lq_real3_from_f4(candidate->direction)), 0.0F);
        sums[i] = total = lq_real3_add_scaled(total, lq_real3_from_f4(candidate->weight), cosine);
    }
    LqReal3 wanted = lq_real3_scale(total, random);
    picks[0] = picks[1] = picks[2] = (LqInts){0};
    for (int i = 0; i < LQ_SKY_CANDIDATES - 1; i++) {
        picks[0] -= sums[i].x <= wanted.x;
        picks[1] -= sums[i].y <= wanted.y;
        picks[2] -= sums[i].z <= wanted.z;
    }
}

LQ_INLINE LqReal3 get_candidate_directions(const LqShadingJob *job, LqInts picks) {
    guint32 offsets[LQ_LANES];
    lq_ints_to_offsets(offsets, picks, sizeof(LqSkyCandidate));
    return lq_real3_from_floats4(lq_floats4_gather(&job->sky_candidates->direction, offsets));
}

static void queue_sky_rays(RayQueue *queue, const Surface *surface, LqReal3 direction,
                           LqMask active, LqReal3 *result) {
    /* A surface does not block the sky with itself, however its normal is bent. */
    direction = lq_real3_select(lq_real3_dot(surface->face, direction) < 0,
                                lq_real3_reflect(direction, surface->face), direction);
    queue_rays(queue, (Rays){surface->above, direction, LQ_FLOATS(INFINITY), active}, result);
}

/* Samples a GGX lobe of one lane. FALSE if the direction falls below the surface. */
static gboolean sample_lobe(const Surface *surface, guint lane, gboolean is_clearcoat,
                            LqSample2D sample, LqReal3 *directions) {
    const LqShadingPoint *s = &surface->shading;
    LqF4 normal = lq_real3_get_lane(is_clearcoat ? &s->clearcoat_normal : &s->normal, lane);
    LqF4 view = lq_real3_get_lane(&s->view, lane);
    float roughness = is_clearcoat ? s->clearcoat_roughness[lane] : s->roughness[lane];
    LqGgx lobe = {normal, MAX(roughness * roughness, 1e-3F), lq_f4_dot(normal, view)};
    LqF4 light = lobe.n_dot_v > 0 ? lq_ggx_sample(&lobe, view, sample) : -normal;
    if (!(lq_f4_dot(normal, light) > 0))
        return FALSE;
    lq_real3_set_lane(directions, lane, light);
    return TRUE;
}

/* Chooses a lobe for each lane. Returns those whose `directions` it took from a glossy lobe, and
 * leaves a random number for the others. */
static LqMask choose_lobes(const LqTile *tile, const LqShadingJob *job, const Surface *surface,
                           const SkyLight *light, LqReal3 *directions, LqFloats *random) {
    LqFloats diffuse = lq_real3_sum(light->diffuse), base = diffuse + lq_real3_sum(light->specular);
    LqFloats total = base + lq_real3_sum(light->clearcoat);
    LqInts pixels = (lq_floats_to_ints(surface->points->y) + tile->top) * LQ_MAX_IMAGE_SIZE +
                    lq_floats_to_ints(surface->points->x) + tile->left;
    guint glossy = 0;
    for (guint lane = 0; lane < LQ_LANES; lane++) {
        guint32 key = lq_hash_combine(job->key, (guint32)pixels[lane]);
        LqSample2D choice = lq_sample_get(key, job->index, LQ_DIMENSION_SKY);
        float lobe = choice.u * total[lane];
        (*random)[lane] = choice.v;
        if (lobe > diffuse[lane] &&
            sample_lobe(surface, lane, lobe > base[lane],
                        lq_sample_get(key, job->index, LQ_DIMENSION_LIGHTS), directions))
            glossy |= 1U << lane;
    }
    return lq_mask_from_bits(glossy);
}

/* The share of `light` that this sample keeps. Under a coloured sky the channels may pick different
 * directions, so that shade which hides a panorama's sun takes the colour of the rest. */
static LqReal3 find_sky_visibility(const LqTile *tile, const LqShadingJob *job, Surface *surface,
                                   SkyLight light) {
    find_ray_origins(surface);
    LqReal3 glossy_directions = {0};
    LqFloats random = {0};
    LqMask is_glossy = choose_lobes(tile, job, surface, &light, &glossy_directions, &random);
    LqInts picks[3];
    pick_candidates(job, surface->shading.normal, random, picks);
    LqReal3 found[3];
    LqMask differs[3] = {surface->active};
    RayQueue queue;
    init_ray_queue(&queue, job->rays, NULL);
    for (int i = 0; i < 3; i++) {
        if (i > 0)
            differs[i] = surface->active & ~is_glossy & (picks[i] != picks[i - 1]);
        queue_sky_rays(
            &queue, surface,
            lq_real3_select(is_glossy, glossy_directions, get_candidate_directions(job, picks[i])),
            differs[i], &found[i]);
    }
    flush_rays(&queue);
    for (int i = 1; i < 3; i++)
        found[i] = lq_real3_select(differs[i], found[i], found[i - 1]);
    return (LqReal3){found[0].x, found[1].y, found[2].z};
}
