/* Scan conversion: which samples of a tile a triangle covers, and the depth and alpha tests. */
#pragma once

#include "texturing.h"

/* Pixels of its bounds. A cluster's depth says little about such a triangle's depth in one tile. */
#define LARGE_TRIANGLE 200

/* What is being drawn into a tile. */
typedef struct {
    LqTile *tile;
    float mask_bias;
    gboolean keeps_translucency; /* else a surface is there or not, as in the passes */

    guint32 item;
    const LqRayItem *ray_item;
    guint32 triangle; /* its index in the tile */
} Scan;

/* A sample is inside where x * step_x + y * step_y + its offset is not negative. */
typedef struct {
    gint32 step_x, step_y;
    gint32 offsets[LQ_TILE_SAMPLES], greatest_offset;
} Edge;

/* ---- The depth hierarchy ---- */

LQ_INLINE float find_farthest_in_cell(const LqTile *tile, int column, int row, guint samples) {
    LqFloats farthest = LQ_FLOATS(INFINITY);
    for (guint sample = 0; sample < samples; sample++) {
        LQ_UNROLL
        for (int y = 0; y < LQ_CELL_SIZE; y += BLOCK_HEIGHT) {
            const float *blocks =
                &tile->nearness[sample][find_block(column * LQ_CELL_SIZE, row * LQ_CELL_SIZE + y)];
            farthest = lq_floats_min(
                farthest, lq_floats_min(lq_floats_load(blocks), lq_floats_load(blocks + LQ_LANES)));
        }
    }
    return lq_floats_get_least(farthest);
}

/* Whether all that is drawn in the rectangle is nearer than `nearness`. Drawing only makes a cell's
 * bound stale, never wrong, so a cell is measured again only when its bound does not settle this.
 */
static gboolean is_hidden(LqTile *tile, LqTileRect rect, float nearness) {
    for (int row = rect.top / LQ_CELL_SIZE; row <= rect.bottom / LQ_CELL_SIZE; row++)
        for (int column = rect.left / LQ_CELL_SIZE; column <= rect.right / LQ_CELL_SIZE; column++) {
            float *cell = &tile->cells[row][column];
            if (*cell <= nearness &&
                (*cell = find_farthest_in_cell(tile, column, row, tile->samples)) <= nearness)
                return FALSE;
        }
    return TRUE;
}

/* The same by the bounds as they stand, which costs a small triangle almost nothing. */
LQ_INLINE gboolean is_known_hidden(const LqTile *tile, LqTileRect rect, float nearness) {
    guint left = (guint)rect.left / LQ_CELL_SIZE, right = (guint)rect.right / LQ_CELL_SIZE;
    guint top = (guint)rect.top / LQ_CELL_SIZE, bottom = (guint)rect.bottom / LQ_CELL_SIZE;
    return (right - left < 2) & (bottom - top < 2) & (tile->cells[top][left] > nearness) &
           (tile->cells[top][right] > nearness) & (tile->cells[bottom][left] > nearness) &
           (tile->cells[bottom][right] > nearness);
}

/* ---- Ties ---- */

LQ_INLINE LqElement get_element(const LqTile *tile, guint32 number) {
    LqTileTriangle triangle = tile->triangles.items[number];
    return (LqElement){number == 0 ? NULL : get_ray_item(tile, triangle.item),
                       triangle.element->number};
}

/* Ranks settle ties, so the order of drawing never shows. */
static guint64 get_rank(const LqTile *tile, guint32 number) {
    return number == 0 ? 0 : lq_element_get_rank(get_element(tile, number));
}

static LqMask lose_ties(const LqTile *tile, guint32 triangle, guint tied, const guint32 *visible) {
    guint64 rank = get_rank(tile, triangle);
    guint lost = 0;
    LQ_EACH_BIT (lane, tied)
        lost |= (rank <= get_rank(tile, visible[lane]) ? 1U : 0U) << lane;
    return lq_mask_from_bits(lost);
}

/* ---- Alpha ---- */

/* As lq_surface_point_get_coverage, for the samples of a block whose bits are set. */
static void read_coverage(const Scan *scan, int x, int y, guint samples, LqFloats *coverage) {
    LqAlphaRule rule = lq_scene_item_get_alpha_rule(scan->ray_item->item);
    if (scan->ray_item->item->material->alpha_mode == LQ_ALPHA_OPAQUE) {
        LQ_EACH_BIT (sample, samples)
            coverage[sample] = LQ_FLOATS(lq_alpha_rule_apply(rule, 1));
        return;
    }
    guint32 index = get_interpolants(scan->tile, scan->triangle);
    Points all[LQ_TILE_SAMPLES], *points = all;
    LQ_EACH_BIT (sample, samples) {
        LqSubpixel at = get_sample_position(scan->tile->samples, sample);
        points->ray_item = scan->ray_item;
        points->is_one_triangle = TRUE;
        points->interpolants = &scan->tile->interpolants.items[index];
        points->x = points->inner_x = get_lane_x(x, at.x);
        points->y = points->inner_y = get_lane_y(y, at.y);
        locate_points(points++, scan->tile->bins->is_parallel);
    }
    read_textures(all, (guint)(points - all), 1U << LQ_TEXTURE_BASE_COLOR,
                  (Filtering){{scan->mask_bias, .steepness = 1}, .is_alpha_only = TRUE});
    points = all;
    LQ_EACH_BIT (sample, samples) {
        LqFloats alpha = get_color(points++).w;
        coverage[sample] = lq_floats_keep(alpha * rule.mask_scale >= rule.cutoff,
                                          lq_real_saturate(alpha * rule.scale + rule.offset));
    }
}

/* For each lane of a block whose bit is set. */
static void add_translucencies(const Scan *scan, gsize block, guint lanes, const LqFloats *nearness,
                               const LqFloats *coverage) {
    LqTile *tile = scan->tile;
    if (tile->translucencies.count == 0)
        memset(tile->first_translucency, 0xff, sizeof tile->first_translucency);
    LQ_EACH_BIT (lane, lanes) {
        guint32 *first = &tile->first_translucency[block + lane];
        LqTranslucentFragment added = {
            .triangle = scan->triangle, .fragment = LQ_NONE, .next = *first};
        for (guint sample = 0; sample < tile->samples; sample++) {
            added.nearness[sample] = nearness[sample][lane];
            added.coverage[sample] = coverage[sample][lane];
        }
        *first = (guint32)tile->translucencies.count;
        *LQ_VECTOR_ADD(tile->translucencies, 1) = added;
    }
}

/* Of a block's samples that passed the depth test, keeps those that hide what is behind them, and
 * notes those that let some of it through. */
static void test_alpha(const Scan *scan, int x, int y, const LqFloats *nearness, LqMask *passed) {
    LqFloats coverage[LQ_TILE_SAMPLES] = {0};
    guint samples = 0, translucent = 0;
    for (guint i = 0; i < scan->tile->samples; i++)
        samples |= (lq_mask_any(passed[i]) ? 1U : 0U) << i;
    if (samples == 0)
        return;
    read_coverage(scan, x, y, samples, coverage);
    float solid = !scan->keeps_translucency                       ? LQ_SOLID_COVERAGE
                  : lq_scene_item_transmits(scan->ray_item->item) ? INFINITY
                                                                  : 1;
    LQ_EACH_BIT (i, samples) {
        LqMask is_solid = coverage[i] >= solid;
        coverage[i] = lq_floats_keep(passed[i] & ~is_solid, coverage[i]);
        translucent |= lq_mask_get_bits(coverage[i] > 0);
        passed[i] &= is_solid;
    }
    if (translucent && scan->keeps_translucency)
        add_translucencies(scan, find_block(x, y), translucent, nearness, coverage);
}

/* ---- Blocks ---- */

/* LqNearness in every lane, with its change from a pixel's corner to each sample. */
typedef struct {
    LqFloats at_corner, per_x, per_y, least, greatest;
    LqFloats offsets[LQ_TILE_SAMPLES];
} LaneNearness;

/* `values` are the three edge functions, less their offsets. */
LQ_INLINE void draw_block(const Scan *scan, LqTile *tile, guint32 triangle,
                          const LaneNearness *plane, const Edge edges[3], const LqInts values[3],
                          int x, int y, guint samples, gboolean is_opaque) {
    gsize block = find_block(x, y);
    LqFloats at_corner = plane->at_corner + plane->per_y * lq_ints_to_floats(LANE_Y + y) +
                         plane->per_x * lq_ints_to_floats(LANE_X + x);
    LqFloats nearness[LQ_TILE_SAMPLES];
    LqMask passed[LQ_TILE_SAMPLES], tied = {0};
    LQ_UNROLL
    for (guint i = 0; i < samples; i++) {
        LqMask is_outside = ((values[0] + edges[0].offsets[i]) | (values[1] + edges[1].offsets[i]) |
                             (values[2] + edges[2].offsets[i])) >>
                            31;
        LqFloats before = lq_floats_load(&tile->nearness[i][block]);
        nearness[i] = lq_floats_min(lq_floats_max(at_corner + plane->offsets[i], plane->least),
                                    plane->greatest);
        passed[i] = ~is_outside & (nearness[i] >= before);
        tied |= passed[i] & (nearness[i] == before);
    }
    if (G_UNLIKELY(lq_mask_any(tied))) {
        LQ_UNROLL
        for (guint i = 0; i < samples; i++) {
            tied = passed[i] & (nearness[i] == lq_floats_load(&tile->nearness[i][block]));
            passed[i] &=
                ~lose_ties(tile, triangle, lq_mask_get_bits(tied), &tile->visible[i][block]);
        }
    }
    if (!is_opaque)
        test_alpha(scan, x, y, nearness, passed);
    LQ_UNROLL
    for (guint i = 0; i < samples; i++) {
        float *stored = &tile->nearness[i][block];
        guint32 *visible = &tile->visible[i][block];
        lq_floats_store(stored, lq_floats_select(passed[i], nearness[i], lq_floats_load(stored)));
        lq_ints_store(visible,
                      lq_ints_select(passed[i], LQ_INTS((gint32)triangle), lq_ints_load(visible)));
    }
}

/* A sample on an edge belongs to the triangle right of it, or else below it. */
LQ_INLINE void set_up_edge(Edge *edge, LqSubpixel from, LqSubpixel to, guint samples) {
    edge->step_x = from.y - to.y;
    edge->step_y = to.x - from.x;
    edge->greatest_offset = G_MININT32;
    gboolean owns_samples = (edge->step_x > 0) | ((edge->step_x == 0) & (edge->step_y > 0));
    LQ_UNROLL
    for (guint sample = 0; sample < samples; sample++) {
        LqSubpixel at = get_sample_position(samples, sample);
        gint64 value = (gint64)edge->step_x * (at.x - from.x) +
                       (gint64)edge->step_y * (at.y - from.y) - (owns_samples ? 0 : 1);
        /* Within the tile, steps cannot bring a value this large back to 0. */
        edge->offsets[sample] = (gint32)CLAMP(value >> SUBPIXEL_BITS, -(1 << 30), 1 << 30);
        edge->greatest_offset = MAX(edge->greatest_offset, edge->offsets[sample]);
    }
}

/* The pixels that have a sample within these bounds. */
LQ_INLINE LqTileRect find_pixels(const LqTile *tile, const LqSubpixel p[3], guint samples) {
    gint32 first = samples == 1 ? SUBPIXELS / 2 : SUBPIXELS / 8, last = SUBPIXELS - first;
    LqSubpixel low = {MIN(p[0].x, p[1].x), MIN(p[0].y, p[1].y)};
    LqSubpixel high = {MAX(p[0].x, p[1].x), MAX(p[0].y, p[1].y)};
    LqTileRect rect = {(MIN(low.x, p[2].x) - last + SUBPIXELS - 1) >> SUBPIXEL_BITS,
                       (MIN(low.y, p[2].y) - last + SUBPIXELS - 1) >> SUBPIXEL_BITS,
                       (MAX(high.x, p[2].x) - first) >> SUBPIXEL_BITS,
                       (MAX(high.y, p[2].y) - first) >> SUBPIXEL_BITS};
    return (LqTileRect){MAX(rect.left, 0), MAX(rect.top, 0), MIN(rect.right, tile->width - 1),
                        MIN(rect.bottom, tile->height - 1)};
}

/* The columns of each row of blocks that may lie inside all three edges. */
typedef struct {
    gint32 first[LQ_TILE_SIZE + LQ_LANES], last[LQ_TILE_SIZE + LQ_LANES];
} Spans;

LQ_INLINE void find_spans(const LqScreenTriangle *triangle, const Edge edges[3], int top,
                          Spans *spans) {
    gboolean is_wide = triangle->rect.right - triangle->rect.left >= BLOCK_WIDTH;
    for (int row = 0; top + row * BLOCK_HEIGHT <= triangle->rect.bottom; row += LQ_LANES) {
        LqInts y = (LQ_LANE_NUMBERS + row) * BLOCK_HEIGHT + top;
        LqFloats first = LQ_FLOATS((float)triangle->rect.left),
                 last = LQ_FLOATS((float)triangle->rect.right);
        LQ_UNROLL
        for (int i = 0; i < 3; i++) {
            if (!is_wide)
                break;
            const Edge *edge = &edges[i];
            LqInts value = y * edge->step_y + MAX(edge->step_y, 0) * (BLOCK_HEIGHT - 1) +
                           edge->greatest_offset;
            LqFloats crossing = lq_ints_to_floats(value) / -(float)(edge->step_x | !edge->step_x);
            first = lq_floats_select(LQ_INTS(-(edge->step_x > 0)),
                                     lq_floats_max(crossing + 0.99F, first), first);
            last = lq_floats_select(LQ_INTS(-(edge->step_x < 0)),
                                    lq_floats_min(crossing + 0.01F, last), last);
        }
        lq_ints_store(&spans->first[row],
                      lq_floats_to_ints(lq_real_min(first, (float)LQ_TILE_SIZE)) & -BLOCK_WIDTH);
        lq_ints_store(&spans->last[row], lq_floats_to_ints(lq_real_max(last, -1.0F)));
    }
}

LQ_INLINE void scan_blocks(const Scan *scan, const LqScreenTriangle *triangle, guint samples,
                           gboolean is_opaque) {
    const LqSubpixel *p = triangle->corners;
    LqTile *tile = scan->tile;
    const guint32 number = triangle->triangle;
    Edge edges[3];
    LQ_UNROLL
    for (int i = 0; i < 3; i++)
        set_up_edge(&edges[i], p[i], p[(i + 1) % 3], samples);
    LaneNearness nearness;
    nearness.at_corner = LQ_FLOATS(triangle->nearness.plane[0]);
    nearness.per_x = LQ_FLOATS(triangle->nearness.plane[1]);
    nearness.per_y = LQ_FLOATS(triangle->nearness.plane[2]);
    nearness.least = LQ_FLOATS(triangle->nearness.least);
    nearness.greatest = LQ_FLOATS(triangle->nearness.greatest);
    LQ_UNROLL
    for (guint i = 0; i < samples; i++) {
        LqSubpixel at = get_sample_position(samples, i);
        nearness.offsets[i] =
            nearness.per_x * ((float)at.x / SUBPIXELS) + nearness.per_y * ((float)at.y / SUBPIXELS);
    }
    const int top = triangle->rect.top & -BLOCK_HEIGHT, bottom = triangle->rect.bottom;
    Spans spans;
    find_spans(triangle, edges, top, &spans);
    LqInts steps[3];
    LQ_UNROLL
    for (int i = 0; i < 3; i++)
        steps[i] = LANE_X * edges[i].step_x + LANE_Y * edges[i].step_y;
    for (int y = top, row = 0; y <= bottom; y += BLOCK_HEIGHT, row++) {
        int x = spans.first[row], last = spans.last[row];
        LqInts values[3];
        LQ_UNROLL
        for (int i = 0; i < 3; i++)
            values[i] = steps[i] + (x * edges[i].step_x + y * edges[i].step_y);
        for (; x <= last; x += BLOCK_WIDTH) {
            draw_block(scan, tile, number, &nearness, edges, values, x, y, samples, is_opaque);
            LQ_UNROLL
            for (int i = 0; i < 3; i++)
                values[i] += BLOCK_WIDTH * edges[i].step_x;
        }
    }
}

static void scan_triangle(Scan *scan, const LqScreenTriangle *triangle) {
    LqTile *tile = scan->tile;
    const LqBinnedItem *item =
        &tile->bins->items.items[tile->triangles.items[triangle->triangle].item];
    scan->triangle = triangle->triangle;
    scan->ray_item = item->ray_item;
    /* The usual cases each get a loop of their own. */
    if (!item->is_opaque)
        scan_blocks(scan, triangle, tile->samples, FALSE);
    else if (tile->samples == 1)
        scan_blocks(scan, triangle, 1, TRUE);
    else
        scan_blocks(scan, triangle, LQ_TILE_SAMPLES, TRUE);
}

/* ---- The order of triangles ---- */

/* At the rectangle's nearest corner, and a little more for rounding. */
LQ_INLINE float find_nearest(const LqNearness *nearness, LqTileRect rect) {
    LqF4 plane = nearness->plane;
    float x = (float)(plane[1] > 0 ? rect.right + 1 : rect.left);
    float y = (float)(plane[2] > 0 ? rect.bottom + 1 : rect.top);
    LqF4 terms = plane * (LqF4){1, x, y};
    float nearest =
        lq_f4_sum(terms) + LQ_ROUNDING * lq_f4_sum(lq_f4_abs(plane * (LqF4){1, x + 1, y + 1}));
    return nearest < nearness->greatest ? MAX(nearest, nearness->least) : nearness->greatest;
}

static void defer_triangle(LqTile *tile, const LqScreenTriangle *triangle) {
    LqScreenTriangle *at = LQ_VECTOR_ADD(tile->large_triangles, 1);
    for (; at > tile->large_triangles.items && at[-1].nearest > triangle->nearest; at--)
        *at = at[-1];
    *at = *triangle;
}

/* Draws the large triangles that reach at least that near, nearest first. */
LQ_INLINE void draw_deferred(Scan *scan, float nearness) {
    LqTile *tile = scan->tile;
    for (gsize *count = &tile->large_triangles.count; *count > 0; --*count) {
        const LqScreenTriangle *triangle = &tile->large_triangles.items[*count - 1];
        if (triangle->nearest < nearness)
            return;
        if (!is_hidden(tile, triangle->rect, triangle->nearest))
            scan_triangle(scan, triangle);
    }
}

/* Sets all but the nearness and the number. FALSE if it shows a back that it lacks, or surely
 * covers no sample. */
LQ_INLINE gboolean place_triangle(const Scan *scan, LqSubpixel a, LqSubpixel b, LqSubpixel c,
                                  gboolean has_two_sides, LqScreenTriangle *triangle) {
    gint64 area = (gint64)(b.x - a.x) * (c.y - a.y) - (gint64)(b.y - a.y) * (c.x - a.x);
    triangle->corners[0] = a;
    triangle->corners[1] = area > 0 ? b : c;
    triangle->corners[2] = area > 0 ? c : b;
    LqTileRect rect = triangle->rect =
        find_pixels(scan->tile, (LqSubpixel[]){a, b, c}, scan->tile->samples);
    return area != 0 && (has_two_sides || (area > 0) == scan->ray_item->item->mirrored) &&
           rect.left <= rect.right && rect.top <= rect.bottom;
}

/* A placed triangle of the tile's last element. */
LQ_INLINE void draw_triangle(Scan *scan, LqScreenTriangle *triangle, LqNearness nearness) {
    LqTile *tile = scan->tile;
    LqTileRect rect = triangle->rect;
    triangle->nearness = nearness;
    triangle->triangle = (guint32)tile->triangles.count - 1;
    if ((rect.right - rect.left) * (rect.bottom - rect.top) <= LARGE_TRIANGLE) {
        scan_triangle(scan, triangle);
        return;
    }
    triangle->nearest = find_nearest(&nearness, rect);
    if (!is_hidden(tile, rect, triangle->nearest))
        defer_triangle(tile, triangle);
}
