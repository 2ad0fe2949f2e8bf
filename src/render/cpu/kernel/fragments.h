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

LQ_INLINE void add_split_pixel(const Shader *shader, gsize pixel, int x, int y) {
    LqTile *tile = shader->tile;
    for (guint left = (1U << LQ_TILE_SAMPLES) - 1, covered; left; left &= ~covered) {
        guint32 triangle = tile->visible[__builtin_ctz(left)][pixel];
        covered = 0;
        LQ_UNROLL
        for (guint sample = 0; sample < LQ_TILE_SAMPLES; sample++)
            covered |= (tile->visible[sample][pixel] == triangle ? 1U : 0U) << sample;
        guint32 fragment = add_fragment_at_samples(shader, triangle, x, y, covered);
        LQ_EACH_BIT (sample, covered)
            tile->shown[sample][pixel] = fragment;
    }
}

/* Adds a block that one item fills as one vector. FALSE for any other. */
LQ_INLINE gboolean add_whole_block(const Shader *shader, gsize block, int x, int y) {
    LqTile *tile = shader->tile;
    const guint32 *triangles = &tile->visible[0][block];
    guint32 item = tile->triangles.items[triangles[0]].item, others = 0;
    gboolean is_one_triangle = !lq_mask_any(lq_ints_load(triangles) != (gint32)triangles[0]);
    for (int i = 1; !is_one_triangle && i < LQ_LANES; i++)
        others |= tile->triangles.items[triangles[i]].item ^ item;
    if (others)
        return FALSE;
    if (item == LQ_NONE && !lq_shading_job_shows_panorama(shader->job)) {
        lq_ints_store(&tile->shown[0][block], LQ_INTS(LQ_BACKGROUND_FRAGMENT));
        return TRUE;
    }
    LqShadingQueue *queue = get_queue(tile, item);
    guint32 at = queue->count;
    LqInts fragments = LQ_LANE_NUMBERS + (gint32)tile->fragments.count;
    (void)LQ_VECTOR_ADD(tile->fragments, LQ_LANES);
    lq_ints_store(&tile->shown[0][block], fragments);
    lq_ints_store(&queue->fragments[at], fragments);
    lq_floats_store(&queue->x[at], get_lane_x(x, SUBPIXELS / 2));
    lq_floats_store(&queue->y[at], get_lane_y(y, SUBPIXELS / 2));
    lq_ints_store(&queue->interpolants[at], LQ_INTS((gint32)get_interpolants(tile, triangles[0])));
    for (guint i = 1; !is_one_triangle && i < LQ_LANES; i++)
        queue->interpolants[at + i] = get_interpolants(tile, triangles[i]);
    queue->count += LQ_LANES;
    if (queue->count >= LQ_BATCH_SIZE)
        shade_queue(shader, queue);
    return TRUE;
}

static void shade_block(const Shader *shader, int x, int y) {
    LqTile *tile = shader->tile;
    gsize block = find_block(x, y);
    LqInts first = lq_ints_load(&tile->visible[0][block]);
    LqMask is_whole = get_lanes_within(tile, x, y, 0);
    guint within = lq_mask_get_bits(is_whole);
    for (guint sample = 1; sample < tile->samples; sample++)
        is_whole &= lq_ints_load(&tile->visible[sample][block]) == first;
    guint whole = lq_mask_get_bits(is_whole);
    if (whole != ALL_LANES || !add_whole_block(shader, block, x, y)) {
        guint32 shown[LQ_LANES] = {LQ_BACKGROUND_FRAGMENT};
        LQ_EACH_BIT (lane, whole)
            shown[lane] =
                add_fragment(shader, (guint32)first[lane], (float)(x + LANE_X[lane]) + 0.5F,
                             (float)(y + LANE_Y[lane]) + 0.5F);
        memcpy(&tile->shown[0][block], shown, sizeof shown);
    }
    for (guint sample = 1; sample < tile->samples; sample++)
        lq_ints_store(&tile->shown[sample][block], lq_ints_load(&tile->shown[0][block]));
    LQ_EACH_BIT (lane, within & ~whole)
        add_split_pixel(shader, block + lane, x + LANE_X[lane], y + LANE_Y[lane]);
}

static void shade_opaque(const Shader *shader) {
    /* In narrow columns, so that a batch's texels and shadow rays lie close together. */
    for (int top = 0; top < shader->tile->height; top += LQ_CELL_SIZE)
        for (int x = 0; x < shader->tile->width; x += BLOCK_WIDTH)
            for (int y = top; y < top + LQ_CELL_SIZE; y += BLOCK_HEIGHT)
                shade_block(shader, x, y);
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
