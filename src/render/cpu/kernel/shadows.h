/* Shadow rays for a vector of points. Most shadowed points share an occluder with their neighbours,
 * so the last few are tested first, and Embree traces only the rays that are left. */
#pragma once

#include "cpu/shading-job.h"
#include "surface.h"
#include "trace/transmittance.h"

/* Of a pixel's width. A sample can lie a rounding outside its triangle, and so behind a wall that
 * meets it. The way back to the camera is known to be clear, so rays start this far along it. */
#define PULL_BACK (1.0F / 16)
/* Of the coordinates of a cached occluder. */
#define OCCLUDER_MARGIN 1e-5F

typedef struct {
    LqReal3 origin, direction;
    LqFloats end;
    LqMask active;
} Rays;

LQ_INLINE LqReal3 get_abs(LqReal3 v) {
    return (LqReal3){lq_floats_abs(v.x), lq_floats_abs(v.y), lq_floats_abs(v.z)};
}

LQ_INLINE void find_ray_origins(Surface *surface) {
    if (surface->has_ray_origins)
        return;
    surface->has_ray_origins = TRUE;
    const Points *points = surface->points;
    LqFloats4 face = GATHER(points, face), bulge = GATHER(points, bulge);
    LqFloats epsilon = face.w + 2 * LQ_ROUNDING * lq_real3_sum(get_abs(surface->position));
    LqFloats second = lq_real_saturate(points->weights[0]),
             third = lq_real_saturate(points->weights[1]);
    LqFloats first = lq_real_max(1 - second - third, 0.0F);
    LqReal3 pulled =
        lq_real3_add_scaled(surface->position, surface->shading.view,
                            lq_floats_max(surface->pixel_size * PULL_BACK, 4 * epsilon));
    surface->face = lq_real3_from_floats4(face);
    surface->above = lq_real3_add_scaled(pulled, surface->face, epsilon);
    if (surface->layers & LQ_HAS_TRANSMISSION)
        surface->below = lq_real3_add_scaled(surface->position, surface->face, -epsilon);
    surface->bulge = first * second * bulge.x + second * third * bulge.y + third * first * bulge.z;
}

/* How far over its face a ray starts. A facet that is turned from the light would shadow itself
 * where its normals say that it is lit, so its rays start on the smooth surface that they describe.
 */
LQ_INLINE LqFloats choose_lift(const Surface *surface, LqMask is_turned_away) {
    return surface->layers & LQ_HAS_TRANSMISSION ? (LqFloats){0}
                                                 : lq_floats_keep(is_turned_away, surface->bulge);
}

LQ_INLINE LqReal3 choose_origin(const Surface *surface, LqMask is_turned_away, LqFloats lift) {
    return surface->layers & LQ_HAS_TRANSMISSION
               ? lq_real3_select(is_turned_away, surface->below, surface->above)
               : lq_real3_add_scaled(surface->above, surface->face, lift);
}

/* ---- The occluder cache ---- */

LQ_INLINE LqF4 make_plane(LqF4 normal, LqF4 point) {
    LqF4 plane = lq_f4_normalize(normal);
    plane[3] = -lq_f4_dot(plane, point);
    return plane;
}

static void cache_occluder(LqOccluderCache *cache, LqElement occluder) {
    const LqRayItem *ray_item = occluder.ray_item;
    LqSurfacePoint point = lq_surface_point_make(ray_item, occluder.number, 0, 0);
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

/* Gathers the rays of several vectors into full packets. */
typedef struct {
    const LqRayScene *scene;
    LqOccluderCache *cache; /* NULL for rays that do not run side by side */
    LqRayPacket packet;
    guint count;
    struct {
        LqReal3 *result;
        guint lane;
        LqTransmittance transmittance;
    } rays[LQ_PACKET_SIZE];
} RayQueue;

static gboolean attenuate(gpointer data, guint ray, const LqSurfacePoint *point) {
    RayQueue *queue = data;
    float(*direction)[LQ_PACKET_SIZE] = queue->packet.direction;
    return lq_transmittance_add(&queue->rays[ray].transmittance, point,
                                (LqF4){direction[0][ray], direction[1][ray], direction[2][ray]},
                                LQ_SHADOW_RASTERIZED) == LQ_SHADOW_HIT_STOPS;
}

LQ_INLINE void init_ray_queue(RayQueue *queue, const LqRayScene *scene, LqOccluderCache *cache) {
    queue->scene = scene;
    queue->cache = cache;
    queue->packet.is_coherent = cache != NULL;
    queue->packet.any_hit = attenuate;
    queue->packet.data = queue;
    queue->count = 0;
}

static void flush_rays(RayQueue *queue) {
    if (queue->count == 0)
        return;
    LqElement last = {0};
    LqRayPacket *packet = &queue->packet;
    for (guint ray = queue->count; ray < LQ_PACKET_SIZE; ray++) {
        for (int i = 0; i < 3; i++)
            packet->origin[i][ray] = packet->direction[i][ray] = 0;
        packet->end[ray] = 0;
    }
    memset(packet->start, 0, sizeof packet->start);
    packet->active = (1U << queue->count) - 1;
    queue->count = 0;
    guint occluded = lq_ray_scene_occlude_packet(queue->scene, &queue->packet, &last);
    if (queue->cache && last.ray_item)
        cache_occluder(queue->cache, last);
    else if (queue->cache) /* in the light, testing the cache is a waste */
        queue->cache->count -= queue->cache->count > 1;
    LQ_EACH_BIT (ray, queue->packet.active & ~occluded)
        lq_real3_set_lane(queue->rays[ray].result, queue->rays[ray].lane,
                          lq_transmittance_get(&queue->rays[ray].transmittance));
}

static void queue_lanes(RayQueue *queue, const Rays *rays, LqReal3 *result) {
    LqRayPacket *packet = &queue->packet;
    LQ_EACH_BIT (lane, lq_mask_get_bits(rays->active)) {
        guint ray = queue->count++;
        LqF4 origin = lq_real3_get_lane(&rays->origin, lane);
        LqF4 direction = lq_real3_get_lane(&rays->direction, lane);
        LQ_UNROLL
        for (int i = 0; i < 3; i++) {
            packet->origin[i][ray] = origin[i];
            packet->direction[i][ray] = direction[i];
        }
        packet->end[ray] = rays->end[lane];
        queue->rays[ray].result = result;
        queue->rays[ray].lane = lane;
        lq_transmittance_init(&queue->rays[ray].transmittance);
        if (queue->count == LQ_PACKET_SIZE)
            flush_rays(queue);
    }
}

/* By the next flush_rays, `result` is the share of the light that each ray brings, and 0 in a lane
 * that is not active. */
LQ_INLINE void queue_rays(RayQueue *queue, Rays rays, LqReal3 *result) {
    /* Embree must not be given a ray that is huge, not a number, or ends before it starts. */
    LqMask is_valid =
        (lq_real3_sum(get_abs(rays.origin)) + lq_real3_sum(get_abs(rays.direction)) < 1e18F) &
        (rays.end > 0);
    *result = lq_real3_keep(rays.active & ~is_valid, LQ_REAL3_WHITE);
    rays.active &= is_valid;
    if (queue->cache && lq_mask_any(rays.active))
        test_cache(queue->cache, &rays);
    if (lq_mask_any(rays.active))
        queue_lanes(queue, &rays, result);
}
