/* Sets of the tiles of a square map. Pure functions on values. */
#pragma once

#include "base/vec.h"

#define LQ_TILES_A_SIDE 16

/* Starts zeroed, as the empty set. Bit x of `rows[y]` is one tile. */
typedef struct {
    guint16 rows[LQ_TILES_A_SIDE];
} LqTiles;

/* Half-open, in tiles. */
typedef struct {
    guint left, top, right, bottom;
} LqTileRect;

/* The tiles under a footprint of lq_frustum_get_footprint, or within `border` of it. */
LqTiles lq_tiles_cover(LqBox footprint, double border);
LqTiles lq_tiles_fill(LqTileRect rect);
LqTiles lq_tiles_union(LqTiles a, LqTiles b);
LqTiles lq_tiles_subtract(LqTiles a, LqTiles b);
gboolean lq_tiles_overlap(LqTiles a, LqTiles b);
/* FALSE for the empty set. */
gboolean lq_tiles_get_bounds(LqTiles tiles, LqTileRect *out);
