/* The first stage of rasterising: which clusters each row of tiles may see, nearest first. One
 * thread fills the bins, using the thread pool; then any number may read them. */
#pragma once

#include "camera/camera.h"
#include "clusters.h"
#include "rays/ray-scene.h"
#include "vector.h"

/* Pixels a side, at most. A tile's buffers stay in one core's cache from visibility to the final
 * pixel. */
#define LQ_TILE_SIZE 96

/* The rows of a matrix to clip space. X / W and Y / W are pixels, and the depth is in metres. */
enum { LQ_CLIP_X, LQ_CLIP_Y, LQ_CLIP_W, LQ_CLIP_DEPTH, LQ_CLIP_ROWS };

/* An item that the camera may see. */
typedef struct {
    const LqRayItem *ray_item;
    const LqClusters *clusters;
    gsize first_cluster; /* counting through all such items */
    gboolean is_opaque;
    LqPlane clip[LQ_CLIP_ROWS];
} LqBinnedItem;

typedef struct {
    guint32 item, cluster;
    float depth;                     /* none of it is nearer */
    gint16 left, top, right, bottom; /* inclusive pixels; `left` > `right` if it is not seen */
} LqBinnedCluster;

typedef LQ_VECTOR_OF(LqBinnedCluster) LqBinnedClusters;

/* Start from {0}. */
typedef struct {
    LqCamera camera;
    gboolean is_parallel;
    int tile_size;
    /* Tiles overlap: each has this many pixels at each side that belong to its neighbours. */
    int border;
    guint columns, rows;
    LQ_VECTOR_OF(LqBinnedItem) items;
    LqBinnedClusters clusters;
    LqBinnedClusters *by_row;
} LqBins;

void lq_bins_clear(LqBins *bins);

/* The items have been placed. They and the set must outlast the bins' use. */
void lq_bins_fill(LqBins *bins, LqRayItems items, const LqClusterSet *set, const LqCamera *camera,
                  int border);

/* The pixel at which that column or row of tiles starts, with its border. */
static inline int lq_bins_get_tile_start(const LqBins *bins, guint index) {
    return (int)index * (bins->tile_size - 2 * bins->border) - bins->border;
}
