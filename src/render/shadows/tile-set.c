#include "tile-set.h"

static guint find_tile(double place) {
    return (guint)CLAMP((place + 1) * LQ_TILES_A_SIDE / 2, 0, LQ_TILES_A_SIDE - 1);
}

LqTileSet lq_tile_set_cover(LqBox footprint, double border) {
    if (lq_box_is_empty(footprint))
        return (LqTileSet){0};
    return lq_tile_set_fill((LqTileRect){
        find_tile(footprint.min.x - border), find_tile(footprint.min.y - border),
        find_tile(footprint.max.x + border) + 1, find_tile(footprint.max.y + border) + 1});
}

LqTileSet lq_tile_set_fill(LqTileRect rect) {
    LqTileSet tiles = {0};
    for (guint y = rect.top; y < rect.bottom; y++)
        tiles.rows[y] = (guint16)((1U << rect.right) - (1U << rect.left));
    return tiles;
}

LqTileSet lq_tile_set_union(LqTileSet a, LqTileSet b) {
    for (guint y = 0; y < LQ_TILES_A_SIDE; y++)
        a.rows[y] |= b.rows[y];
    return a;
}

LqTileSet lq_tile_set_subtract(LqTileSet a, LqTileSet b) {
    for (guint y = 0; y < LQ_TILES_A_SIDE; y++)
        a.rows[y] &= (guint16)~b.rows[y];
    return a;
}

gboolean lq_tile_set_overlap(LqTileSet a, LqTileSet b) {
    for (guint y = 0; y < LQ_TILES_A_SIDE; y++)
        if (a.rows[y] & b.rows[y])
            return TRUE;
    return FALSE;
}

gboolean lq_tile_set_get_bounds(LqTileSet tiles, LqTileRect *out) {
    guint rows = 0, columns = 0;
    for (guint y = 0; y < LQ_TILES_A_SIDE; y++) {
        columns |= tiles.rows[y];
        rows |= tiles.rows[y] ? 1U << y : 0;
    }
    if (rows == 0)
        return FALSE;
    *out = (LqTileRect){(guint)g_bit_nth_lsf(columns, -1), (guint)g_bit_nth_lsf(rows, -1),
                        g_bit_storage(columns), g_bit_storage(rows)};
    return TRUE;
}
