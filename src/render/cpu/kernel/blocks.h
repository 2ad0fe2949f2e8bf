/* How a tile's pixels map to vectors, and where a pixel's coverage samples lie. A block is the
 * pixels of one vector: four wide, and one, two or four high. */
#pragma once

#define LQ_VECTOR_SHADING
#include "cpu/tile.h"
#include "shading/real.h"

G_STATIC_ASSERT(LQ_LANES <= LQ_MAX_LANES);

#define BLOCK_WIDTH 4
#define BLOCK_HEIGHT (LQ_LANES / BLOCK_WIDTH)
#define LANE_X (LQ_LANE_NUMBERS % BLOCK_WIDTH)
#define LANE_Y (LQ_LANE_NUMBERS / BLOCK_WIDTH)
#define BATCH_VECTORS (LQ_BATCH_SIZE / LQ_LANES)
#define ALL_LANES ((1U << LQ_LANES) - 1)

/* Vertices are rounded to this many steps a pixel, so that edges are tested in exact integers. */
#define SUBPIXEL_BITS 8
#define SUBPIXELS (1 << SUBPIXEL_BITS)

/* The index in a tile's buffers of the block whose first pixel is (x, y). */
LQ_INLINE gsize find_block(int x, int y) {
    return (gsize)y * LQ_TILE_SIZE + (gsize)x * BLOCK_HEIGHT;
}

/* The pixel's centre, or a rotated grid, which has four steps on level and upright edges. */
LQ_INLINE LqSubpixel get_sample_position(guint samples, guint sample) {
    static const LqSubpixel grid[LQ_TILE_SAMPLES] = {{96, 32}, {224, 96}, {32, 160}, {160, 224}};
    return samples == 1 ? (LqSubpixel){SUBPIXELS / 2, SUBPIXELS / 2} : grid[sample];
}

/* In pixels of the tile, for each lane of a block. */
LQ_INLINE LqFloats get_lane_x(int x, gint32 subpixels) {
    return lq_ints_to_floats(LANE_X + x) + (float)subpixels / SUBPIXELS;
}

LQ_INLINE LqFloats get_lane_y(int y, gint32 subpixels) {
    return lq_ints_to_floats(LANE_Y + y) + (float)subpixels / SUBPIXELS;
}

/* The lanes of a block that lie in the image, and at least `border` pixels inside the tile. */
LQ_INLINE LqMask get_lanes_within(const LqTile *tile, int x, int y, int border) {
    int end = tile->bins->tile_size - border;
    /* A border is narrower than a block. */
    if (x > 0 && y > 0 && x + BLOCK_WIDTH < tile->width && y + BLOCK_HEIGHT < tile->height)
        return LQ_INTS(-1);
    LqInts column = LANE_X + x, row = LANE_Y + y;
    return (column >= MAX(border, -tile->left)) & (row >= MAX(border, -tile->top)) &
           (column < MIN(end, tile->width)) & (row < MIN(end, tile->height));
}

/* Runs the statement after it with (x, y) at each block that reaches into the image. */
// NOLINTBEGIN(bugprone-macro-parentheses): `x` and `y` are names being declared.
#define EACH_BLOCK(x, y, tile)                                                                     \
    for (int y = 0; y < (tile)->height; y += BLOCK_HEIGHT)                                         \
        for (int x = 0; x < (tile)->width; x += BLOCK_WIDTH)
// NOLINTEND(bugprone-macro-parentheses)

LQ_INLINE const LqRayItem *get_ray_item(const LqTile *tile, guint32 item) {
    return tile->bins->items.items[item].ray_item;
}
