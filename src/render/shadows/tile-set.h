/* Sets of the tiles of a square shadow map. Pure functions on values. */
#pragma once

#include "math/vec.h"

#define LQ_TILES_A_SIDE 16

/* Starts zeroed, as the empty set. Bit x of `rows[y]` is one tile. */
typedef struct {
    guint16 rows[LQ_TILES_A_SIDE];
} LqTileSet;

/* Half-open, in tiles. */
typedef struct {
    guint left, top, right, bottom;
} LqTileRect;

/* The tiles under a footprint of lq_frustum_get_footprint, or within `border` of it. */
LqTileSet lq_tile_set_cover(LqBox footprint, double border);
LqTileSet lq_tile_set_fill(LqTileRect rect);
LqTileSet lq_tile_set_union(LqTileSet a, LqTileSet b);
LqTileSet lq_tile_set_subtract(LqTileSet a, LqTileSet b);
gboolean lq_tile_set_overlap(LqTileSet a, LqTileSet b);
/* FALSE for the empty set. */
gboolean lq_tile_set_get_bounds(LqTileSet tiles, LqTileRect *out);
