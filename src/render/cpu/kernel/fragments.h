/* Deferred shading: turns the visibility buffer into fragments, one for each surface in a pixel,
 * and queues them by item, so that every vector is full and has one material. */
#pragma once

#include "shading.h"

LQ_INLINE void add_queue(LqTile *tile, guint32 item) {
    LqShadingQueue *queue = LQ_VECTOR_ADD(tile->queues, 1);
    queue->item = item;
    queue->count = 0;
}

static void clear_fragments(LqTile *tile, const LqShadingJob *job) {
    tile->fragments.count = tile->queues.count = tile->occluders.count = 0;
    (void)LQ_VECTOR_ADD(tile->fragments, 2);
    LqF4 color = lq_f4_saturate(lq_f4_from_vec3(job->environment->background));
    tile->fragments.items[LQ_BACKGROUND_FRAGMENT] =
        job->settings->transparent ? (LqFragment){.flat = {0, 0, 0, -1}}
                                   : (LqFragment){{0, 0, 0, 1}, {color[0], color[1], color[2], -1}};
    add_queue(tile, LQ_NONE);
    while (tile->queue_of_item.count < tile->bins->items.count)
        *LQ_VECTOR_ADD(tile->queue_of_item, 1) = 0;
    for (guint i = 0; i < job->lights.count; i++)
        LQ_VECTOR_ADD(tile->occluders, 1)->count = 0;
}

/* An entry of `queue_of_item` counts only if that queue names the item, so it is never cleared. */
LQ_INLINE LqShadingQueue *get_queue(LqTile *tile, guint32 item) {
    if (item == LQ_NONE)
        return tile->queues.items;
    guint32 *index = &tile->queue_of_item.items[item];
    if (*index >= tile->queues.count || tile->queues.items[*index].item != item) {
        *index = (guint32)tile->queues.count;
        add_queue(tile, item);
    }
    return &tile->queues.items[*index];
}

/* `at` is x, y, inner_x and inner_y. Returns the fragment's index. It is shaded by the next
 * flush_queues at the latest. */
LQ_INLINE guint32 add_fragment(const Shader *shader, guint32 triangle, LqF4 at) {
    LqTile *tile = shader->tile;
    if (triangle == 0 && !lq_shading_job_shows_panorama(shader->job))
        return LQ_BACKGROUND_FRAGMENT;
    LqShadingQueue *queue = get_queue(tile, tile->triangles.items[triangle].item);
    guint32 fragment = (guint32)tile->fragments.count, lane = queue->count++;
    (void)LQ_VECTOR_ADD(tile->fragments, 1);
    queue->x[lane] = at[0];
    queue->y[lane] = at[1];
    queue->inner_x[lane] = at[2];
    queue->inner_y[lane] = at[3];
    queue->interpolants[lane] = get_interpolants(tile, triangle);
    queue->fragments[lane] = fragment;
    if (queue->count == LQ_BATCH_SIZE)
        shade_queue(shader, queue);
    return fragment;
}

/* At the centroid of the samples whose bits are set, which lies within the triangle. */
LQ_INLINE guint32 add_fragment_at_samples(const Shader *shader, guint32 triangle, int x, int y,
                                          guint covered) {
    LqSubpixel sum = {0};
    int count = 0;
    LQ_EACH_BIT (sample, covered) {
        LqSubpixel at = get_sample_position(shader->tile->samples, sample);
        sum = (LqSubpixel){sum.x + at.x, sum.y + at.y};
        count++;
    }
    float scale = 1 / (float)(count * SUBPIXELS);
    float at_x = (float)x + (float)sum.x * scale, at_y = (float)y + (float)sum.y * scale;
    return add_fragment(shader, triangle, (LqF4){at_x, at_y, at_x, at_y});
}

static void flush_queues(const Shader *shader) {
    LQ_EACH (queue, shader->tile->queues)
        if (queue->count > 0)
            shade_queue(shader, queue);
}

/* ---- Opaque surfaces ---- */

/* The lanes' triangles are all of the queue's item. Returns the fragments' indices, and 0 in the
 * other lanes. */
LQ_INLINE LqInts append_lanes(LqTile *tile, LqShadingQueue *queue, const guint32 *triangles,
                              guint lanes, const LqFloats4 *at) {
    LqInts fragments = LQ_LANE_NUMBERS + (gint32)tile->fragments.count;
    guint32 end = queue->count;
    (void)LQ_VECTOR_ADD(tile->fragments, LQ_LANES);
    if (lanes == ALL_LANES) {
        lq_ints_store(&queue->fragments[end], fragments);
        lq_floats_store(&queue->x[end], at->x);
        lq_floats_store(&queue->y[end], at->y);
        if (tile->samples > 1) {
            lq_floats_store(&queue->inner_x[end], at->z);
            lq_floats_store(&queue->inner_y[end], at->w);
        }
        lq_ints_store(&queue->interpolants[end],
                      LQ_INTS((gint32)get_interpolants(tile, *triangles)));
        LQ_EACH_BIT (lane, lq_mask_get_bits(lq_ints_load(triangles) != (gint32)*triangles))
            queue->interpolants[end + lane] = get_interpolants(tile, triangles[lane]);
        queue->count += LQ_LANES;
        return fragments;
    }
    guint32 first = (guint32)fragments[0];
    LQ_EACH_BIT (lane, lanes) {
        queue->fragments[end] = first + lane;
        queue->x[end] = at->x[lane];
        queue->y[end] = at->y[lane];
        queue->inner_x[end] = at->z[lane];
        queue->inner_y[end] = at->w[lane];
        queue->interpolants[end++] = get_interpolants(tile, triangles[lane]);
    }
    queue->count = end;
    return fragments & lq_mask_from_bits(lanes);
}

/* One fragment in each lane of `lanes`, as add_fragment. */
LQ_INLINE LqInts add_fragments(const Shader *shader, const guint32 *triangles, guint lanes,
                               LqFloats4 at) {
    LqTile *tile = shader->tile;
    const LqTileTriangle *known = tile->triangles.items;
    LqInts items = LQ_INTS((gint32)known[*triangles].item);
    LqInts fragments = LQ_INTS(LQ_BACKGROUND_FRAGMENT);
    if (lq_mask_any(lq_ints_load(triangles) != (gint32)*triangles)) {
        LQ_UNROLL
        for (int i = 1; i < LQ_LANES; i++)
            items[i] = (gint32)known[triangles[i]].item;
    }
    while (lanes != 0) {
        guint32 item = known[triangles[__builtin_ctz(lanes)]].item;
        guint own = lanes & lq_mask_get_bits(items == (gint32)item);
        lanes &= ~own;
        if (item == LQ_NONE && !lq_shading_job_shows_panorama(shader->job))
            continue;
        LqShadingQueue *queue = get_queue(tile, item);
        fragments |= append_lanes(tile, queue, triangles, own, &at);
        if (queue->count >= LQ_BATCH_SIZE)
            shade_queue(shader, queue);
    }
    return fragments;
}

/* Of the lanes whose bits are set, those whose two triangles share a vertex and its normal. Normals
 * and texture coordinates then run smoothly from one to the other (Fatahalian and others, 2010). */
static LqMask find_joined(const LqTile *tile, LqInts first, LqInts second, guint lanes) {
    guint joined = 0;
    LQ_EACH_BIT (lane, lanes) {
        const LqTileTriangle *a = &tile->triangles.items[first[lane]];
        const LqTileTriangle *b = &tile->triangles.items[second[lane]];
        if (a->item != b->item ||
            lq_primitive_is_flat(get_ray_item(tile, a->item)->item->primitive))
            continue;
        const guint32 *p = a->element->corners, *q = b->element->corners;
        LqI4 own = {(gint32)p[0], (gint32)p[1], (gint32)p[2], (gint32)p[2]};
        LqI4 same = (own == (gint32)q[0]) | (own == (gint32)q[1]) | (own == (gint32)q[2]);
        joined |= (guint)((same[0] | same[1] | same[2]) & 1) << lane;
    }
    return lq_mask_from_bits(joined);
}

/* Of samples, in subpixels. */
typedef struct {
    LqInts x, y, count;
} Sum;

LQ_INLINE void add_sample(Sum *sum, LqMask lanes, guint sample) {
    LqSubpixel at = get_sample_position(LQ_TILE_SAMPLES, sample);
    *sum = (Sum){sum->x + (lanes & at.x), sum->y + (lanes & at.y), sum->count - lanes};
}

LQ_INLINE LqFloats4 find_centroids(int x, int y, Sum all, Sum own) {
    LqFloats scale = 1 / lq_ints_to_floats((all.count - (all.count == 0)) * SUBPIXELS);
    LqFloats own_scale = 1 / lq_ints_to_floats((own.count - (own.count == 0)) * SUBPIXELS);
    return (LqFloats4){get_lane_x(x, 0) + lq_ints_to_floats(all.x) * scale,
                       get_lane_y(y, 0) + lq_ints_to_floats(all.y) * scale,
                       get_lane_x(x, 0) + lq_ints_to_floats(own.x) * own_scale,
                       get_lane_y(y, 0) + lq_ints_to_floats(own.y) * own_scale};
}

/* Each sample that is left starts a fragment, which takes in those of its own surface. */
static void shade_split_block(const Shader *shader, int x, int y) {
    LqTile *tile = shader->tile;
    gsize block = find_block(x, y);
    LqInts triangles[LQ_TILE_SAMPLES], shown[LQ_TILE_SAMPLES];
    LqMask left[LQ_TILE_SAMPLES];
    for (guint i = 0; i < LQ_TILE_SAMPLES; i++) {
        triangles[i] = lq_ints_load(&tile->visible[i][block]);
        shown[i] = LQ_INTS(LQ_BACKGROUND_FRAGMENT);
        left[i] = get_lanes_within(tile, x, y, 0);
    }
    for (guint first = 0; first < LQ_TILE_SAMPLES; first++) {
        LqMask starts = left[first], covers[LQ_TILE_SAMPLES];
        if (!lq_mask_any(starts))
            continue;
        Sum all = {0}, own = {0};
        for (guint i = first; i < LQ_TILE_SAMPLES; i++) {
            LqMask open = starts & left[i], is_own = open & (triangles[i] == triangles[first]);
            covers[i] = is_own | find_joined(tile, triangles[first], triangles[i],
                                             lq_mask_get_bits(open & ~is_own));
            add_sample(&own, is_own, i);
            add_sample(&all, covers[i], i);
        }
        LqInts added = add_fragments(shader, &tile->visible[first][block], lq_mask_get_bits(starts),
                                     find_centroids(x, y, all, own));
        for (guint i = first; i < LQ_TILE_SAMPLES; i++) {
            shown[i] |= covers[i] & added;
            left[i] &= ~covers[i];
        }
    }
    for (guint i = 0; i < LQ_TILE_SAMPLES; i++)
        lq_ints_store(&tile->shown[i][block], shown[i]);
}

LQ_INLINE void shade_block(const Shader *shader, int x, int y) {
    LqTile *tile = shader->tile;
    gsize block = find_block(x, y);
    LqInts triangles = lq_ints_load(&tile->visible[0][block]);
    LqMask is_split = {0};
    for (guint i = 1; i < tile->samples; i++)
        is_split |= lq_ints_load(&tile->visible[i][block]) != triangles;
    if (lq_mask_any(is_split)) {
        shade_split_block(shader, x, y);
        return;
    }
    LqFloats center_x = get_lane_x(x, SUBPIXELS / 2), center_y = get_lane_y(y, SUBPIXELS / 2);
    LqInts shown = add_fragments(shader, &tile->visible[0][block],
                                 lq_mask_get_bits(get_lanes_within(tile, x, y, 0)),
                                 (LqFloats4){center_x, center_y, center_x, center_y});
    for (guint i = 0; i < tile->samples; i++)
        lq_ints_store(&tile->shown[i][block], shown);
}

static void shade_opaque(const Shader *shader) {
    /* In narrow columns, so that a batch's texels and shadow rays lie close together. */
    for (int top = 0; top < shader->tile->height; top += LQ_CELL_SIZE)
        for (int x = 0; x < shader->tile->width; x += BLOCK_WIDTH)
            for (int y = top; y < top + LQ_CELL_SIZE; y += BLOCK_HEIGHT)
                shade_block(shader, x, y);
    flush_queues(shader);
}
