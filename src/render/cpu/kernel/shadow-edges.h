/* With anti-aliasing, a fragment has one ray to each light. Where a pixel's shadows differ from a
 * neighbour's, each of its samples is shaded again by itself. */
#pragma once

#include "fragments.h"

/* The least difference in the share of direct light that shadows leave. */
#define SHADOW_EDGE 0.2F

/* That share for each pixel, row by row, or -1. Blocks read a little past its sides. */
typedef struct {
    float values[(LQ_TILE_SIZE + 2) * LQ_TILE_SIZE + LQ_LANES];
} Shares;

LQ_INLINE float *find_share(Shares *shares, int x, int y) {
    return &shares->values[(y + 1) * LQ_TILE_SIZE + x + 1];
}

LQ_INLINE LqFloats load_shares(Shares *shares, int x, int y) {
    LqF4 rows[LQ_LANES];
    LQ_UNROLL
    for (int row = 0; row < BLOCK_HEIGHT; row++)
        memcpy(&rows[(gssize)BLOCK_WIDTH * row], find_share(shares, x, y + row), sizeof *rows);
    return LQ_JOIN(rows, 0);
}

/* A pixel that shows several surfaces has no one share. Returns how far those of the tile range. */
static float list_shares(const LqTile *tile, Shares *shares) {
    LqFloats least = LQ_FLOATS(1.0F), negated_greatest = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(shares->values) / LQ_LANES; i++)
        lq_floats_store(&shares->values[i * LQ_LANES], LQ_FLOATS(-1.0F));
    EACH_BLOCK (x, y, tile) {
        gsize block = find_block(x, y);
        guint32 offsets[LQ_LANES];
        lq_ints_to_offsets(offsets, lq_ints_load(&tile->shown[0][block]), sizeof(LqFragment));
        LqFloats share = lq_floats4_gather(&tile->fragments.items->flat, offsets).w;
        LqMask is_known = share >= 0;
        LQ_UNROLL
        for (guint i = 1; i < LQ_TILE_SAMPLES; i++)
            is_known &=
                lq_ints_load(&tile->shown[i][block]) == lq_ints_load(&tile->shown[0][block]);
        least = lq_floats_min(least, lq_floats_select(is_known, share, least));
        negated_greatest = lq_floats_min(negated_greatest, lq_floats_keep(is_known, -share));
        share = lq_floats_select(is_known, share, LQ_FLOATS(-1.0F));
        LQ_UNROLL
        for (int row = 0; row < BLOCK_HEIGHT; row++)
            memcpy(find_share(shares, x, y + row), (float *)&share + (gssize)BLOCK_WIDTH * row,
                   sizeof(LqF4));
    }
    return -lq_floats_get_least(negated_greatest) - lq_floats_get_least(least);
}

LQ_INLINE LqMask find_shadow_edges(Shares *shares, int x, int y) {
    static const LqSubpixel steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    LqFloats own = load_shares(shares, x, y);
    LqMask differs = {0};
    LQ_UNROLL
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        LqFloats other = load_shares(shares, x + steps[i].x, y + steps[i].y);
        differs |= (other >= 0) & (lq_floats_abs(own - other) > SHADOW_EDGE);
    }
    return differs & (own >= 0);
}

static void smooth_shadows(const Shader *shader) {
    LqTile *tile = shader->tile;
    Shares shares;
    if (list_shares(tile, &shares) <= SHADOW_EDGE)
        return;
    EACH_BLOCK (x, y, tile) {
        LqMask edges =
            find_shadow_edges(&shares, x, y) & get_lanes_within(tile, x, y, tile->bins->border);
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
