#include "bins.h"

#include "threads/thread-pool.h"

/* Pixels. A smaller image gets smaller tiles, so that there are enough for every core. */
#define SMALL_IMAGE 500000
#define SMALL_TILE_SIZE 64
/* Clusters that one task projects. */
#define BATCH 512U
/* The order only decides how much is culled, so sorting into this many slices of depth will do. */
#define SLICES 256U

void lq_bins_clear(LqBins *bins) {
    for (guint i = 0; i < bins->rows; i++)
        g_free(bins->by_row[i].items);
    g_free(bins->by_row);
    g_free(bins->items.items);
    g_free(bins->clusters.items);
    *bins = (LqBins){0};
}

static void list_items(LqBins *bins, LqRayItems items, const LqClusterSet *set) {
    const LqCamera *camera = &bins->camera;
    LqFrustum frustum = lq_camera_get_frustum(camera);
    LqPlane none = {0}, back = {lq_axes_from_rotation(camera->view.rotation).back};
    const LqPlane clip[LQ_CLIP_ROWS] = {
        lq_plane_add(none, lq_plane_add(frustum.x, frustum.w, 1), camera->width / 2),
        lq_plane_add(none, lq_plane_add(frustum.y, frustum.w, 1), camera->height / 2), frustum.w,
        lq_plane_add(none, back, -1)};
    bins->is_parallel = lq_frustum_is_parallel(&frustum);
    bins->items.count = bins->clusters.count = 0;
    LQ_EACH (ray_item, items) {
        const LqSceneItem *item = ray_item->item;
        /* Points and lines reach half a pixel past their bounds. */
        if (!item->visible ||
            (lq_scene_item_shows_triangles(item) && !lq_frustum_sees(&frustum, item->bounds)))
            continue;
        LqBinnedItem *binned = LQ_VECTOR_ADD(bins->items, 1);
        *binned =
            (LqBinnedItem){ray_item, lq_cluster_set_get(set, item->primitive), bins->clusters.count,
                           lq_scene_item_get_layer(item) == LQ_DRAW_OPAQUE};
        for (int row = 0; row < LQ_CLIP_ROWS; row++)
            binned->clip[row] = lq_frustum_localize(&frustum, clip[row], &item->world);
        (void)LQ_VECTOR_ADD(bins->clusters, binned->clusters->count);
    }
}

/* The lanes are the rows of clip space. Centring in binary64 keeps the digits that matter. */
static void transform_box(const LqBinnedItem *item, LqClusterBox box, LqF4 corners[8]) {
    LqVec3 low = lq_f4_to_vec3(box.min), size = lq_vec3_sub(lq_f4_to_vec3(box.max), low);
    for (int row = 0; row < LQ_CLIP_ROWS; row++) {
        LqVec3 axis = item->clip[row].axis;
        double start = lq_vec3_dot(axis, low) + item->clip[row].offset;
        double x = axis.x * size.x, y = axis.y * size.y, z = axis.z * size.z;
        for (int i = 0; i < 8; i++)
            corners[i][row] = (float)(start + (i & 1 ? x : 0) + (i & 2 ? y : 0) + (i & 4 ? z : 0));
    }
}

/* The lanes are x and y in pixels, 1, and the depth. */
static void include_point(LqClusterBox *bounds, LqF4 point, LqF4 error) {
    float scale = 1 / point[LQ_CLIP_W];
    LqF4 scales = {scale, scale, scale, 1};
    *bounds = (LqClusterBox){lq_f4_min((point - error) * scales, bounds->min),
                             lq_f4_max((point + error) * scales, bounds->max)};
}

/* Of the part of the box beyond `near`. */
static LqClusterBox project_box(const LqBins *bins, const LqF4 corners[8], float near) {
    LqClusterBox bounds = {lq_f4_splat(INFINITY), lq_f4_splat(-INFINITY)};
    for (int i = 0; i < 8; i++) {
        LqF4 corner = corners[i];
        if (corner[LQ_CLIP_DEPTH] >= near) {
            include_point(&bounds, corner, (LqF4){0});
            continue;
        }
        for (int axis = 1; axis < 8; axis *= 2) {
            LqF4 other = corners[i ^ axis];
            if (!(other[LQ_CLIP_DEPTH] >= near))
                continue;
            LqF4 cut = lq_f4_mix(corner, other,
                                 (near - corner[LQ_CLIP_DEPTH]) /
                                     (other[LQ_CLIP_DEPTH] - corner[LQ_CLIP_DEPTH]));
            cut[LQ_CLIP_W] = bins->is_parallel ? 1 : near;
            cut[LQ_CLIP_DEPTH] = near;
            include_point(&bounds, cut, (lq_f4_abs(corner) + lq_f4_abs(other)) * LQ_ROUNDING);
        }
    }
    return bounds;
}

static LqBinnedCluster project_cluster(const LqBins *bins, guint32 number, guint32 cluster) {
    const LqBinnedItem *binned = &bins->items.items[number];
    const LqSceneItem *item = binned->ray_item->item;
    const LqCamera *camera = &bins->camera;
    LqF4 corners[8];
    transform_box(binned,
                  item->deformed
                      ? lq_clusters_measure(binned->clusters, cluster, binned->ray_item->positions)
                      : binned->clusters->boxes[cluster],
                  corners);
    LqClusterBox bounds = project_box(bins, corners, (float)camera->view.lens.near);
    LqF4 last = {(float)camera->width - 1, (float)camera->height - 1};
    /* A pixel more, for rounding and for the width of points and lines. */
    LqF4 low = lq_f4_max(bounds.min - 1, (LqF4){0}), high = lq_f4_min(bounds.max + 1, last);
    float depth = fmaxf(bounds.min[LQ_CLIP_DEPTH] * (1 - 8 * LQ_ROUNDING), 0);
    if (!(low[0] < high[0] + 1 && low[1] < high[1] + 1 && depth <= camera->view.lens.far))
        return (LqBinnedCluster){.left = 1, .top = G_MAXINT16};
    return (LqBinnedCluster){number,         cluster,         depth,          (gint16)low[0],
                             (gint16)low[1], (gint16)high[0], (gint16)high[1]};
}

static void project_batch(gpointer data, guint batch) {
    LqBins *bins = data;
    const LqBinnedItem *items = bins->items.items;
    gsize first = (gsize)batch * BATCH, item = 0;
    for (gsize left = bins->items.count; left > 1; left -= left / 2)
        item += items[item + left / 2].first_cluster <= first ? left / 2 : 0;
    for (gsize i = first; i < MIN(first + BATCH, bins->clusters.count); i++) {
        item += i - items[item].first_cluster == items[item].clusters->count;
        bins->clusters.items[i] =
            project_cluster(bins, (guint32)item, (guint32)(i - items[item].first_cluster));
    }
}

/* The bits of a positive float rise with its logarithm. */
static guint32 get_depth_bits(const LqBinnedCluster *cluster) {
    guint32 bits;
    memcpy(&bits, &cluster->depth, sizeof bits);
    return bits;
}

static void fill_row(gpointer data, guint row) {
    LqBins *bins = data;
    int top = lq_bins_get_tile_start(bins, row);
    LqBinnedClusters found = {0}, *sorted = &bins->by_row[row];
    guint32 nearest = G_MAXUINT32, farthest = 0;
    LQ_EACH (cluster, bins->clusters)
        if (cluster->top < top + bins->tile_size && cluster->bottom >= top) {
            *LQ_VECTOR_ADD(found, 1) = *cluster;
            nearest = MIN(nearest, get_depth_bits(cluster));
            farthest = MAX(farthest, get_depth_bits(cluster));
        }
    guint shift = g_bit_storage((farthest - nearest) / SLICES);
    gsize starts[SLICES + 1] = {0};
    LQ_EACH (cluster, found)
        starts[((get_depth_bits(cluster) - nearest) >> shift) + 1]++;
    for (guint i = 0; i < SLICES; i++)
        starts[i + 1] += starts[i];
    sorted->items =
        lq_vector_grow(sorted->items, &sorted->capacity, found.count, sizeof *sorted->items);
    sorted->count = found.count;
    LQ_EACH (cluster, found)
        sorted->items[starts[(get_depth_bits(cluster) - nearest) >> shift]++] = *cluster;
    g_free(found.items);
}

void lq_bins_fill(LqBins *bins, LqRayItems items, const LqClusterSet *set, const LqCamera *camera,
                  int border) {
    int size = camera->width * camera->height < SMALL_IMAGE ? SMALL_TILE_SIZE : LQ_TILE_SIZE;
    guint step = (guint)(size - 2 * border);
    guint rows = ((guint)camera->height + step - 1) / step;
    if (rows != bins->rows) {
        lq_bins_clear(bins);
        bins->by_row = g_new0(LqBinnedClusters, rows);
    }
    bins->camera = *camera;
    bins->tile_size = size;
    bins->border = border;
    bins->columns = ((guint)camera->width + step - 1) / step;
    bins->rows = rows;
    list_items(bins, items, set);
    lq_parallel_for((guint)((bins->clusters.count + BATCH - 1) / BATCH), 0, project_batch, bins,
                    NULL, NULL);
    lq_parallel_for(rows, 0, fill_row, bins, NULL, NULL);
}
