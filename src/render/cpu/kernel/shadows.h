/* Shadow rays for a vector of points. Most shadowed points share an occluder with their neighbours,
 * so the last few are tested first, and Embree traces only the rays that are left. */
#pragma once

#include "cpu/shading-job.h"
#include "surface.h"
#include "trace/bsdf.h"

/* Of a pixel's width. A sample can lie a rounding outside its triangle, and so behind a wall that
 * meets it. The way back to the camera is known to be clear, so rays start this far along it. */
#define PULL_BACK (1.0F / 16)
/* Below this cosine between a face and the light, rays start on the smooth surface over the face.
 * A coarse mesh's facets then do not shadow each other where its normals say that it is lit. */
#define TERMINATOR 0.1F
/* Of the coordinates of a cached occluder. */
#define OCCLUDER_MARGIN 1e-5F

typedef struct {
    LqReal3 origin, direction;
    LqFloats end;
    LqMask active;
} Rays;

/* Where rays leave a surface. */
typedef struct {
    LqReal3 face;
    LqReal3 above, below; /* on the camera's side, and on the other */
    LqFloats bulge;
} RayOrigins;

LQ_INLINE LqReal3 get_abs(LqReal3 v) {
    return (LqReal3){lq_floats_abs(v.x), lq_floats_abs(v.y), lq_floats_abs(v.z)};
}

LQ_INLINE RayOrigins find_ray_origins(const Surface *surface, LqFloats pixel_size) {
    const Points *points = surface->points;
    LqFloats4 face = GATHER(points, face), bulge = GATHER(points, bulge);
    LqFloats epsilon = face.w + 2 * LQ_ROUNDING * lq_real3_sum(get_abs(surface->position));
    LqFloats second = points->weights[0], third = points->weights[1];
    LqFloats first = lq_floats_max(1 - second - third, (LqFloats){0});
    RayOrigins origins = {lq_real3_from_floats4(face)};
    LqReal3 pulled = lq_real3_add_scaled(surface->position, surface->shading.view,
                                         lq_floats_max(pixel_size * PULL_BACK, 4 * epsilon));
    origins.above = lq_real3_add_scaled(pulled, origins.face, epsilon);
    origins.below = lq_real3_add_scaled(surface->position, origins.face, -epsilon);
    origins.bulge = first * second * bulge.x + second * third * bulge.y + third * first * bulge.z;
    return origins;
}

LQ_INLINE LqReal3 choose_origin(const RayOrigins *origins, const Surface *surface,
                                LqReal3 direction) {
    LqFloats cosine = lq_real3_dot(origins->face, direction);
    LqReal3 lifted =
        lq_real3_add_scaled(origins->above, origins->face,
                            origins->bulge * lq_real_saturate(1 - cosine * (1 / TERMINATOR)));
    return surface->layers & LQ_HAS_TRANSMISSION
               ? lq_real3_select(cosine < 0, origins->below, lifted)
               : lifted;
}

/* ---- The occluder cache ---- */

LQ_INLINE LqF4 make_plane(LqF4 normal, LqF4 point) {
    LqF4 plane = lq_f4_normalize(normal);
    plane[3] = -lq_f4_dot(plane, point);
    return plane;
}

static void cache_occluder(LqOccluderCache *cache, LqOccluder occluder) {
    const LqRayItem *ray_item = occluder.ray_item;
    LqSurfacePoint point = lq_surface_point_make(ray_item, occluder.element, 0, 0);
    LqF4 corners[3], reach = 2 * lq_f4_abs(ray_item->translation);
    for (int i = 0; i < 3; i++) {
        corners[i] = lq_ray_item_get_vertex(ray_item, point.corners[i]);
        reach += lq_f4_abs(corners[i]);
    }
    LqF4 first = corners[1] - corners[0], second = corners[2] - corners[0];
    LqF4 normal = lq_f4_cross(first, second);
    /* A sliver's normal has too few digits. */
    if (!(lq_f4_dot(normal, normal) > 1e-3F * lq_f4_dot(first, first) * lq_f4_dot(second, second)))
        return;
    LqCachedOccluder added = {make_plane(normal, corners[0]),
                              .margin = OCCLUDER_MARGIN * lq_f4_sum(reach)};
    for (int i = 0; i < 3; i++)
        added.edges[i] =
            make_plane(lq_f4_cross(added.face, corners[(i + 1) % 3] - corners[i]), corners[i]);
    memmove(cache->items + 1, cache->items, (LQ_CACHED_OCCLUDERS - 1) * sizeof added);
    cache->items[0] = added;
    cache->count = MIN(cache->count + 1, LQ_CACHED_OCCLUDERS);
}

LQ_INLINE LqFloats measure_distance(LqF4 plane, LqReal3 point) {
    return point.x * plane[0] + point.y * plane[1] + point.z * plane[2] + plane[3];
}

/* Only the rays that hit it by a margin. Embree would stop those too, so what is in the cache never
 * changes the picture. */
LQ_INLINE LqMask hit_occluder(const LqCachedOccluder *occluder, const Rays *rays,
                              LqFloats origin_margin) {
    LqFloats scale = -1 / lq_real3_dot(lq_real3_from_f4(occluder->face), rays->direction);
    LqFloats t = measure_distance(occluder->face, rays->origin) * scale;
    LqReal3 point = lq_real3_add_scaled(rays->origin, rays->direction, t);
    LqFloats room = lq_floats_min(t, rays->end - t);
    LQ_UNROLL
    for (int i = 0; i < 3; i++)
        room = lq_floats_min(room, measure_distance(occluder->edges[i], point));
    return room > (origin_margin + occluder->margin) * lq_floats_abs(scale);
}

LQ_INLINE void test_cache(LqOccluderCache *cache, Rays *rays) {
    LqFloats origin_margin = OCCLUDER_MARGIN * lq_real3_sum(get_abs(rays->origin));
    for (guint i = 0; i < cache->count; i++) {
        rays->active &= ~hit_occluder(&cache->items[i], rays, origin_margin);
        if (lq_mask_any(rays->active))
            continue;
        if (i > 0) {
            LqCachedOccluder useful = cache->items[i];
            cache->items[i] = cache->items[0];
            cache->items[0] = useful;
        }
        return;
    }
}

/* ---- Embree ---- */

/* In binary64, so that the order in which Embree finds surfaces does not show in the product. */
typedef struct {
    const Rays *rays;
    guint tinted; /* the lanes whose factors are set */
    double factors[LQ_LANES][3];
} Transmittance;

static gboolean attenuate(gpointer data, guint lane, const LqSurfacePoint *point) {
    Transmittance *so_far = data;
    LqF4 passed = lq_surface_point_get_transmittance(
        point, lq_real3_get_lane(&so_far->rays->direction, lane), TRUE);
    for (int i = 0; i < 3; i++)
        so_far->factors[lane][i] =
            (so_far->tinted >> lane & 1 ? so_far->factors[lane][i] : 1) * passed[i];
    so_far->tinted |= 1U << lane;
    return lq_f4_max_component(passed) <= 0;
}

/* `cache` is NULL for rays that do not run side by side. */
static LqReal3 trace_with_embree(const LqRayScene *scene, const Rays *rays,
                                 LqOccluderCache *cache) {
    Transmittance transmittance;
    transmittance.rays = rays;
    transmittance.tinted = 0;
    LqRayPacket packet = {.active = lq_mask_get_bits(rays->active),
                          .is_coherent = cache != NULL,
                          .any_hit = attenuate,
                          .data = &transmittance};
    LQ_UNROLL
    for (int i = 0; i < 3; i++) {
        lq_floats_store(packet.origin[i],
                        lq_floats_keep(rays->active, lq_real3_get(rays->origin, i)));
        lq_floats_store(packet.direction[i],
                        lq_floats_keep(rays->active, lq_real3_get(rays->direction, i)));
    }
    lq_floats_store(packet.end, lq_floats_keep(rays->active, rays->end));
    LqOccluder last = {0};
    guint open = packet.active & ~lq_ray_scene_occlude_packet(scene, &packet, &last);
    if (cache && last.ray_item)
        cache_occluder(cache, last);
    LqReal3 passed = lq_real3_keep(lq_mask_from_bits(open), LQ_REAL3_WHITE);
    LQ_EACH_LANE (lane, open & transmittance.tinted) {
        const double *factors = transmittance.factors[lane];
        lq_real3_set_lane(&passed, lane,
                          (LqF4){(float)factors[0], (float)factors[1], (float)factors[2]});
    }
    return passed;
}

/* The share of the light that each ray brings. 0 in a lane that is not active. */
LQ_INLINE LqReal3 trace_shadows(const LqRayScene *scene, Rays rays, LqOccluderCache *cache) {
    /* Embree must not be given a ray that is huge, not a number, or ends before it starts. */
    LqMask is_valid =
        (lq_real3_sum(get_abs(rays.origin)) + lq_real3_sum(get_abs(rays.direction)) < 1e18F) &
        (rays.end > 0);
    LqReal3 untraced = lq_real3_keep(rays.active & ~is_valid, LQ_REAL3_WHITE);
    rays.active &= is_valid;
    if (cache)
        test_cache(cache, &rays);
    return lq_mask_any(rays.active) ? lq_real3_add(untraced, trace_with_embree(scene, &rays, cache))
                                    : untraced;
}
