/* Deferred shading: turns the visibility buffer into fragments, one for each triangle in a pixel,
 * and queues them by item, so that every vector is full and has one material. */
#pragma once

#include "shading.h"

/* Neighbours whose shares of unshadowed light differ by more than this lie at a shadow's edge. */
#define SHADOW_EDGE 0.125F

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

/* Returns the fragment's index. It is shaded by the next flush_queues at the latest. */
LQ_INLINE guint32 add_fragment(const Shader *shader, guint32 triangle, float x, float y) {
    LqTile *tile = shader->tile;
    if (triangle == 0 && !lq_shading_job_shows_panorama(shader->job))
        return LQ_BACKGROUND_FRAGMENT;
    LqShadingQueue *queue = get_queue(tile, tile->triangles.items[triangle].item);
    guint32 fragment = (guint32)tile->fragments.count, lane = queue->count++;
    (void)LQ_VECTOR_ADD(tile->fragments, 1);
    queue->x[lane] = x;
    queue->y[lane] = y;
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
    return add_fragment(shader, triangle, (float)x + (float)sum.x * scale,
                        (float)y + (float)sum.y * scale);
}

static void flush_queues(const Shader *shader) {
    LQ_EACH (queue, shader->tile->queues)
        if (queue->count > 0)
            shade_queue(shader, queue);
}

/* ---- Opaque surfaces ---- */

/* One fragment in each lane of `lanes`, at (x, y) of the tile. Returns their indices. */
LQ_INLINE LqInts add_fragments(const Shader *shader, LqInts triangles, guint lanes, LqFloats x,
                               LqFloats y) {
    guint32 fragments[LQ_LANES] = {0};
    LQ_EACH_BIT (lane, lanes)
        fragments[lane] = add_fragment(shader, (guint32)triangles[lane], x[lane], y[lane]);
    return lq_ints_load(fragments);
}

/* The same for all lanes, as one vector if they are of one item. */
LQ_INLINE LqInts add_all_fragments(const Shader *shader, LqInts triangles, LqFloats x, LqFloats y) {
    LqTile *tile = shader->tile;
    guint32 item = tile->triangles.items[triangles[0]].item, others = 0;
    guint differing = lq_mask_get_bits(triangles != triangles[0]);
    LQ_EACH_BIT (lane, differing)
        others |= tile->triangles.items[triangles[lane]].item ^ item;
    if (others)
        return add_fragments(shader, triangles, ALL_LANES, x, y);
    if (item == LQ_NONE && !lq_shading_job_shows_panorama(shader->job))
        return LQ_INTS(LQ_BACKGROUND_FRAGMENT);
    LqShadingQueue *queue = get_queue(tile, item);
    guint32 at = queue->count;
    LqInts fragments = LQ_LANE_NUMBERS + (gint32)tile->fragments.count;
    (void)LQ_VECTOR_ADD(tile->fragments, LQ_LANES);
    lq_ints_store(&queue->fragments[at], fragments);
    lq_floats_store(&queue->x[at], x);
    lq_floats_store(&queue->y[at], y);
    lq_ints_store(&queue->interpolants[at],
                  LQ_INTS((gint32)get_interpolants(tile, (guint32)triangles[0])));
    LQ_EACH_BIT (lane, differing)
        queue->interpolants[at + lane] = get_interpolants(tile, (guint32)triangles[lane]);
    queue->count += LQ_LANES;
    if (queue->count >= LQ_BATCH_SIZE)
        shade_queue(shader, queue);
    return fragments;
}

/* Each sample that no earlier one's triangle covers starts a fragment, at the centroid of that
 * triangle's samples. */
LQ_INLINE void shade_block(const Shader *shader, int x, int y, guint samples) {
    LqTile *tile = shader->tile;
    gsize block = find_block(x, y);
    LqInts triangles[LQ_TILE_SAMPLES], shown[LQ_TILE_SAMPLES] = {0};
    LqMask left[LQ_TILE_SAMPLES];
    for (guint i = 0; i < samples; i++) {
        triangles[i] = lq_ints_load(&tile->visible[i][block]);
        left[i] = get_lanes_within(tile, x, y, 0);
    }
    LQ_UNROLL
    for (guint first = 0; first < samples; first++) {
        guint lanes = lq_mask_get_bits(left[first]);
        if (lanes == 0)
            continue;
        LqMask covers[LQ_TILE_SAMPLES];
        LqInts count = {0}, sum_x = {0}, sum_y = {0};
        for (guint i = first; i < samples; i++) {
            covers[i] = left[first] & (triangles[i] == triangles[first]);
            count -= covers[i];
            sum_x += covers[i] & get_sample_position(samples, i).x;
            sum_y += covers[i] & get_sample_position(samples, i).y;
        }
        LqFloats scale = samples == 1 ? LQ_FLOATS(1.0F / SUBPIXELS)
                                      : 1 / lq_ints_to_floats((count - (count == 0)) * SUBPIXELS);
        LqFloats at_x = get_lane_x(x, 0) + lq_ints_to_floats(sum_x) * scale;
        LqFloats at_y = get_lane_y(y, 0) + lq_ints_to_floats(sum_y) * scale;
        LqInts added = first == 0 && lanes == ALL_LANES
                           ? add_all_fragments(shader, triangles[first], at_x, at_y)
                           : add_fragments(shader, triangles[first], lanes, at_x, at_y);
        for (guint i = first; i < samples; i++) {
            shown[i] |= covers[i] & added;
            left[i] &= ~covers[i];
        }
    }
    for (guint i = 0; i < samples; i++)
        lq_ints_store(&tile->shown[i][block], shown[i]);
}

static void shade_opaque(const Shader *shader) {
    /* In narrow columns, so that a batch's texels and shadow rays lie close together. */
    for (int top = 0; top < shader->tile->height; top += LQ_CELL_SIZE)
        for (int x = 0; x < shader->tile->width; x += BLOCK_WIDTH)
            for (int y = top; y < top + LQ_CELL_SIZE; y += BLOCK_HEIGHT)
                if (shader->tile->samples == 1)
                    shade_block(shader, x, y, 1);
                else
                    shade_block(shader, x, y, LQ_TILE_SAMPLES);
    flush_queues(shader);
}

/* ---- The edges of shadows ---- */

/* With a row and a column of -1 all round, so that every pixel has neighbours. */
typedef float ShadowImage[LQ_TILE_SIZE + 2][LQ_TILE_SIZE + 2];

LQ_INLINE LqFloats load_block(ShadowImage image, int x, int y) {
    float lanes[LQ_LANES];
    LQ_UNROLL
    for (int row = 0; row < BLOCK_HEIGHT; row++)
        memcpy(&lanes[row * BLOCK_WIDTH], &image[y + row + 1][x + 1], sizeof(float[BLOCK_WIDTH]));
    return lq_floats_load(lanes);
}

LQ_INLINE LqMask find_shadow_edges(ShadowImage image, int x, int y) {
    static const LqSubpixel steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    LqFloats own = load_block(image, x, y);
    LqMask differs = {0};
    LQ_UNROLL
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        LqFloats other = load_block(image, x + steps[i].x, y + steps[i].y);
        differs |= (other >= 0) & (lq_floats_abs(own - other) > SHADOW_EDGE);
    }
    return differs & (own >= 0);
}

/* Shades each sample by itself where a pixel's shadows differ from a neighbour's. */
static void smooth_shadows(const Shader *shader) {
    LqTile *tile = shader->tile;
    ShadowImage image;
    for (int y = 0; y < LQ_TILE_SIZE + 2; y++)
        for (int x = 0; x < LQ_TILE_SIZE + 2; x++)
            image[y][x] = -1;
    EACH_BLOCK (x, y, tile) {
        const guint32 *shown = &tile->shown[0][find_block(x, y)];
        LQ_UNROLL
        for (int lane = 0; lane < LQ_LANES; lane++)
            image[y + lane / BLOCK_WIDTH + 1][x + lane % BLOCK_WIDTH + 1] =
                tile->fragments.items[shown[lane]].flat[3];
    }
    EACH_BLOCK (x, y, tile) {
        LqMask edges =
            find_shadow_edges(image, x, y) & get_lanes_within(tile, x, y, tile->bins->border);
        LQ_EACH_BIT (lane, lq_mask_get_bits(edges))
            for (guint sample = 0; sample < LQ_TILE_SAMPLES; sample++) {
                gsize pixel = find_block(x, y) + lane;
                tile->shown[sample][pixel] =
                    add_fragment_at_samples(shader, tile->visible[sample][pixel], x + LANE_X[lane],
                                            y + LANE_Y[lane], 1U << sample);
            }
    }
    flush_queues(shader);
}
