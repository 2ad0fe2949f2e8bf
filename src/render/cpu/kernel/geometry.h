/* Fills a tile's visibility buffer: culls clusters, and sets up a vector of triangles at a time.
 * Nothing is kept between tiles, so a hidden cluster is never transformed. */
#pragma once

#include "coverage.h"

/* Half of the lanes. */
typedef double Doubles __attribute__((vector_size(4 * LQ_LANES)));
typedef float HalfFloats __attribute__((vector_size(2 * LQ_LANES)));

#define WIDEN(v, ...) __builtin_convertvector(__builtin_shufflevector(v, v, __VA_ARGS__), Doubles)

/* One corner of a triangle in each lane. */
typedef struct {
    double clip[LQ_CLIP_ROWS][LQ_LANES];
    LqFloats x, y; /* subpixels, unless it needs clipping */
    LqInts whole_x, whole_y;
    LqFloats depth;
    LqMask needs_clipping;
    LqInts outside; /* a bit for each side of the tile's frustum */
} Corners;

LQ_INLINE LqNearness add_element(const Scan *scan, const LqClusterElement *element,
                                 const ClipVertex corners[3]) {
    *LQ_VECTOR_ADD(scan->tile->triangles, 1) = (LqTileTriangle){element, scan->item, LQ_NONE};
    /* About half of those that get this far are shaded. */
    const LqRayItem *ray_item = scan->ray_item;
    const float *uvs = ray_item->item->primitive->uvs[0];
    LQ_UNROLL
    for (int i = 0; i < 3; i++) {
        gsize vertex = element->corners[i];
        if (ray_item->normals)
            __builtin_prefetch(ray_item->normals + 3 * vertex, 0, 2);
        if (ray_item->tangents)
            __builtin_prefetch(ray_item->tangents + 4 * vertex, 0, 2);
        if (uvs)
            __builtin_prefetch(uvs + 2 * vertex, 0, 2);
    }
    TrianglePlanes planes = find_planes(corners);
    return find_nearness(scan->tile->bins, corners, &planes);
}

static void draw_clipped(Scan *scan, const ClipMatrix *matrix, const LqClusterElement *element) {
    Polygon polygon;
    transform_element(matrix, scan->ray_item, element, &polygon);
    gboolean has_two_sides = polygon.count > 3 || scan->ray_item->item->material->double_sided;
    LqNearness nearness = add_element(scan, element, polygon.corners);
    clip_polygon(&polygon, scan->tile->bins->camera.view.lens.near);
    LqSubpixel points[MAX_POLYGON];
    for (int i = 0; i < polygon.count; i++)
        points[i] = snap_vertex(polygon.corners[i]);
    LqScreenTriangle triangle;
    for (int i = 2; i < polygon.count; i++)
        if (place_triangle(scan, points[0], points[i - 1], points[i], has_two_sides, &triangle))
            draw_triangle(scan, &triangle, nearness);
}

/* `margin` is how many pixels an element reaches past its corners. */
LQ_INLINE void transform_corners(Corners *out, const LqTile *tile, const ClipMatrix *matrix,
                                 const LqF4 positions[LQ_LANES], float margin) {
    LqFloats4 local = lq_floats4_from_quads(positions);
    const Doubles x[] = {WIDEN(local.x, LQ_LOW_HALF), WIDEN(local.x, LQ_HIGH_HALF)};
    const Doubles y[] = {WIDEN(local.y, LQ_LOW_HALF), WIDEN(local.y, LQ_HIGH_HALF)};
    const Doubles z[] = {WIDEN(local.z, LQ_LOW_HALF), WIDEN(local.z, LQ_HIGH_HALF)};
    LqFloats clip[LQ_CLIP_ROWS];
    LQ_UNROLL
    for (int i = 0; i < LQ_CLIP_ROWS; i++) {
        Doubles low = APPLY_ROW(matrix->rows[i], x[0], y[0], z[0]);
        Doubles high = APPLY_ROW(matrix->rows[i], x[1], y[1], z[1]);
        memcpy(out->clip[i], &low, sizeof low);
        memcpy(out->clip[i] + LQ_LANES / 2, &high, sizeof high);
        clip[i] = __builtin_shufflevector(__builtin_convertvector(low, HalfFloats),
                                          __builtin_convertvector(high, HalfFloats), LQ_LOW_HALF,
                                          LQ_HIGH_HALF);
    }
    LqFloats across = clip[LQ_CLIP_X], down = clip[LQ_CLIP_Y], w = clip[LQ_CLIP_W];
    LqMask is_too_near = clip[LQ_CLIP_DEPTH] < (float)tile->bins->camera.view.lens.near;
    out->outside = (is_too_near & 1) | ((across < w * -margin) & 2) | ((down < w * -margin) & 4) |
                   ((across > w * ((float)tile->width + margin)) & 8) |
                   ((down > w * ((float)tile->height + margin)) & 16);
    out->needs_clipping =
        is_too_near | ~(lq_floats_max(lq_floats_abs(across), lq_floats_abs(down)) < w * GUARD_BAND);
    out->x = snap(across, 1 / w);
    out->y = snap(down, 1 / w);
    out->whole_x = lq_floats_to_ints(out->x);
    out->whole_y = lq_floats_to_ints(out->y);
    out->depth = clip[LQ_CLIP_DEPTH];
}

/* Whether no sample's coordinate lies between the three, which are subpixels. */
LQ_INLINE LqMask misses_samples(LqFloats a, LqFloats b, LqFloats c, guint samples) {
    float spacing = (float)SUBPIXELS / (float)samples, scale = 1 / spacing;
    LqFloats low = lq_floats_min(lq_floats_min(a, b), c);
    LqFloats high = lq_floats_max(lq_floats_max(a, b), c);
    return lq_floats_floor(high * scale - 0.5F) * spacing + spacing / 2 < low;
}

/* The triangles, of those that need no clipping, that surely cover no sample. */
LQ_INLINE LqMask cull_triangles(const Scan *scan, const Corners v[3]) {
    const LqSceneItem *item = scan->ray_item->item;
    guint samples = scan->tile->samples;
    LqMask culled = misses_samples(v[0].x, v[1].x, v[2].x, samples) |
                    misses_samples(v[0].y, v[1].y, v[2].y, samples);
    if (item->material->double_sided)
        return culled;
    /* Rounding each product cannot reverse their order. */
    LqFloats first = (v[1].x - v[0].x) * (v[2].y - v[0].y);
    LqFloats second = (v[1].y - v[0].y) * (v[2].x - v[0].x);
    return culled | (item->mirrored ? first < second : first > second);
}

/* `nearest` bounds its nearness. */
LQ_INLINE void draw_unclipped(Scan *scan, const Corners v[3], guint lane,
                              const LqClusterElement *element, float nearest) {
    LqScreenTriangle triangle;
    if (!place_triangle(scan, (LqSubpixel){v[0].whole_x[lane], v[0].whole_y[lane]},
                        (LqSubpixel){v[1].whole_x[lane], v[1].whole_y[lane]},
                        (LqSubpixel){v[2].whole_x[lane], v[2].whole_y[lane]},
                        scan->ray_item->item->material->double_sided, &triangle) ||
        is_known_hidden(scan->tile, triangle.rect, nearest))
        return;
    ClipVertex corners[3];
    LQ_UNROLL
    for (int i = 0; i < 3; i++) {
        const double(*clip)[LQ_LANES] = v[i].clip;
        corners[i] = (ClipVertex){clip[LQ_CLIP_X][lane], clip[LQ_CLIP_Y][lane],
                                  clip[LQ_CLIP_W][lane], clip[LQ_CLIP_DEPTH][lane]};
    }
    draw_triangle(scan, &triangle, add_element(scan, element, corners));
}

/* `count` is at most LQ_LANES. `positions` are by corner, and then by lane. */
LQ_INLINE void draw_elements(Scan *scan, const ClipMatrix *matrix, const LqClusterElement *elements,
                             const LqF4 *const positions[3], guint count) {
    gboolean has_triangles = scan->ray_item->item->primitive->topology == LQ_TOPOLOGY_TRIANGLES;
    Corners v[3];
    for (int i = 0; i < 3; i++)
        transform_corners(&v[i], scan->tile, matrix, positions[i], has_triangles ? 0 : 1);
    guint kept =
        lq_mask_get_bits((v[0].outside & v[1].outside & v[2].outside) == 0) & ((1U << count) - 1);
    guint clipped =
        has_triangles
            ? lq_mask_get_bits(v[0].needs_clipping | v[1].needs_clipping | v[2].needs_clipping)
            : ALL_LANES;
    LqFloats depth =
        lq_floats_min(lq_floats_min(v[0].depth, v[1].depth), v[2].depth) * (1 - 4 * LQ_ROUNDING);
    LqFloats nearest = scan->tile->bins->is_parallel ? -depth : 1 / depth;
    LQ_EACH_BIT (lane, kept & ~clipped & ~lq_mask_get_bits(cull_triangles(scan, v)))
        draw_unclipped(scan, v, lane, &elements[lane], nearest[lane]);
    LQ_EACH_BIT (lane, kept & clipped)
        draw_clipped(scan, matrix, &elements[lane]);
}

static void draw_cluster(Scan *scan, const LqBinnedCluster *cluster) {
    const LqBinnedItem *binned = &scan->tile->bins->items.items[cluster->item];
    ClipMatrix matrix = get_clip_matrix(scan->tile, cluster->item);
    scan->item = cluster->item;
    scan->ray_item = binned->ray_item;
    guint first = binned->clusters->starts[cluster->cluster];
    guint count = binned->clusters->starts[cluster->cluster + 1] - first;
    const LqClusterElement *elements = &binned->clusters->elements[first];
    const float *vertices = binned->ray_item->positions;
    /* All first, so that their cache misses overlap. */
    LqF4 positions[3][LQ_CLUSTER_SIZE];
    for (guint i = 0; i < count || i % LQ_LANES != 0; i++) {
        const guint32 *corners = elements[MIN(i, count - 1)].corners;
        LQ_UNROLL
        for (int corner = 0; corner < 3; corner++)
            memcpy(&positions[corner][i], vertices + (gsize)3 * corners[corner], sizeof(LqF4));
    }
    for (guint i = 0; i < count; i += LQ_LANES)
        draw_elements(scan, &matrix, elements + i,
                      (const LqF4 *const[]){positions[0] + i, positions[1] + i, positions[2] + i},
                      MIN(count - i, LQ_LANES));
}

static void clear_visibility(LqTile *tile) {
    static const LqClusterElement no_element;
    float far = get_nearness(tile->bins, tile->bins->camera.view.lens.far);
    int size = tile->bins->tile_size;
    gsize count = find_block(0, size);
    for (gsize i = 0; i < count; i += LQ_LANES)
        lq_floats_store(&tile->nearness[0][i], LQ_FLOATS(far));
    /* Past the image's edge nothing passes the depth test, nor holds back a cell's bound. */
    for (int y = 0; MIN(tile->width, tile->height) < size && y < size; y += BLOCK_HEIGHT)
        for (int x = 0; x < size; x += BLOCK_WIDTH)
            lq_floats_store(&tile->nearness[0][find_block(x, y)],
                            lq_floats_select(get_lanes_within(tile, x, y, 0), LQ_FLOATS(far),
                                             LQ_FLOATS(INFINITY)));
    for (guint sample = 0; sample < tile->samples; sample++) {
        if (sample > 0)
            memcpy(tile->nearness[sample], tile->nearness[0], count * sizeof(float));
        memset(tile->visible[sample], 0, count * sizeof(guint32));
    }
    for (int i = 0; i < LQ_TILE_CELLS * LQ_TILE_CELLS; i++)
        tile->cells[i / LQ_TILE_CELLS][i % LQ_TILE_CELLS] = far;
    tile->triangles.count = tile->interpolants.count = tile->translucencies.count = 0;
    *LQ_VECTOR_ADD(tile->triangles, 1) = (LqTileTriangle){&no_element, LQ_NONE, 0};
}

static void rasterize(LqTile *tile, float mask_bias, gboolean keeps_translucency) {
    Scan scan = {tile, mask_bias, keeps_translucency};
    clear_visibility(tile);
    LQ_EACH (cluster, *tile->clusters) {
        if (cluster->left >= tile->left + tile->width || cluster->right < tile->left)
            continue;
        LqTileRect rect = {MAX(cluster->left - tile->left, 0), MAX(cluster->top - tile->top, 0),
                           MIN(cluster->right - tile->left, tile->width - 1),
                           MIN(cluster->bottom - tile->top, tile->height - 1)};
        float nearness = get_nearness(tile->bins, cluster->depth);
        draw_deferred(&scan, nearness);
        if (!is_hidden(tile, rect, nearness))
            draw_cluster(&scan, cluster);
    }
    draw_deferred(&scan, -INFINITY);
}
