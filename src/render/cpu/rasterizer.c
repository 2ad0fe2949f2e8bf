#include "rasterizer.h"

#include "shading-job.h"

/* Of a large tile with its fragments. */
#define BYTES_PER_THREAD (2U << 20)

struct LqCpuRasterizer {
    const LqRayScene *rays;
    const LqCpuKernel *kernel;
    LqClusterSet *clusters;
    LqBins bins;
    GAsyncQueue *idle_tiles;
};

typedef struct {
    LqCpuRasterizer *rasterizer;
    guint samples;
    const LqShadingJob *shading; /* or else */
    const LqVisibilityJob *visibility;
} TileLoop;

static const LqCpuKernel *choose_kernel(void) {
#ifdef __x86_64__
    const char *limit = g_getenv("LUSEQ_SIMD");
    gboolean has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                        __builtin_cpu_supports("bmi2") && g_strcmp0(limit, "baseline") != 0;
    gboolean has_avx512 = __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512dq") &&
                          __builtin_cpu_supports("avx512bw") && g_strcmp0(limit, "avx2") != 0;
    if (has_avx2)
        return has_avx512 ? &lq_avx512_kernel : &lq_avx2_kernel;
#endif
    return &lq_baseline_kernel;
}

static void free_tile(gpointer data) {
    LqTile *tile = data;
    g_free(tile->triangles.items);
    g_free(tile->interpolants.items);
    g_free(tile->fragments.items);
    g_free(tile->translucencies.items);
    g_free(tile->layer_order.items);
    g_free(tile->large_triangles.items);
    g_free(tile->queues.items);
    g_free(tile->queue_of_item.items);
    g_free(tile->occluders.items);
    g_aligned_free(tile);
}

LqCpuRasterizer *lq_cpu_rasterizer_new(const LqRayScene *rays, const LqCpuRasterizer *previous) {
    LqCpuRasterizer rasterizer = {
        rays, choose_kernel(),
        lq_cluster_set_new(lq_ray_scene_get_posed(rays), previous ? previous->clusters : NULL),
        .idle_tiles = g_async_queue_new_full(free_tile)};
    return g_memdup2(&rasterizer, sizeof rasterizer);
}

void lq_cpu_rasterizer_free(LqCpuRasterizer *rasterizer) {
    g_async_queue_unref(rasterizer->idle_tiles);
    lq_bins_clear(&rasterizer->bins);
    lq_cluster_set_free(rasterizer->clusters);
    g_free(rasterizer);
}

guint64 lq_cpu_rasterizer_estimate_memory(const LqScene *scene) {
    guint64 bytes = (guint64)BYTES_PER_THREAD * lq_thread_pool_get_size();
    LQ_EACH (drawable, scene->drawables)
        LQ_EACH (primitive, scene->meshes.items[drawable->mesh].primitives)
            bytes += 3 * sizeof(LqBinnedCluster) * MAX(drawable->instances.count, 1) *
                     (lq_primitive_count_elements(primitive) / LQ_CLUSTER_SIZE + 1);
    LQ_EACH (mesh, scene->meshes)
        LQ_EACH (primitive, mesh->primitives)
            bytes += 3 * sizeof(LqClusterElement) * lq_primitive_count_elements(primitive);
    return bytes;
}

static void run_tile(gpointer data, guint index) {
    const TileLoop *loop = data;
    const LqCpuRasterizer *rasterizer = loop->rasterizer;
    const LqBins *bins = &rasterizer->bins;
    LqTile *tile = g_async_queue_try_pop(rasterizer->idle_tiles);
    if (!tile)
        tile = g_aligned_alloc0(1, sizeof *tile, 64);
    tile->bins = bins;
    tile->left = lq_bins_get_tile_start(bins, index % bins->columns);
    tile->top = lq_bins_get_tile_start(bins, index / bins->columns);
    tile->width = MIN((int)bins->camera.width - tile->left, bins->tile_size);
    tile->height = MIN((int)bins->camera.height - tile->top, bins->tile_size);
    tile->clusters = &bins->by_row[index / bins->columns];
    tile->stride = (gsize)bins->camera.width;
    tile->samples = loop->samples;
    if (loop->shading)
        rasterizer->kernel->shade(tile, loop->shading);
    else
        rasterizer->kernel->find_visible(tile, loop->visibility);
    g_async_queue_push(rasterizer->idle_tiles, tile);
}

static gboolean run_tiles(TileLoop loop, const LqCamera *camera, int border,
                          GCancellable *cancellable, GError **error) {
    LqBins *bins = &loop.rasterizer->bins;
    lq_cluster_set_wait(loop.rasterizer->clusters);
    lq_bins_fill(bins, lq_ray_scene_get_items(loop.rasterizer->rays), loop.rasterizer->clusters,
                 camera, border);
    return lq_parallel_for(bins->columns * bins->rows, 0, run_tile, &loop, cancellable, error);
}

gboolean lq_cpu_rasterizer_shade(LqCpuRasterizer *rasterizer, const LqCamera *camera,
                                 const LqShadingJob *job, GCancellable *cancellable,
                                 GError **error) {
    TileLoop loop = {rasterizer, job->is_multisampled ? LQ_TILE_SAMPLES : 1, job};
    return run_tiles(loop, camera, lq_shading_job_smooths_shadows(job) ? 1 : 0, cancellable, error);
}

gboolean lq_cpu_rasterizer_find_visible(LqCpuRasterizer *rasterizer, const LqCamera *camera,
                                        const LqVisibilityJob *job, GCancellable *cancellable,
                                        GError **error) {
    return run_tiles((TileLoop){rasterizer, 1, .visibility = job}, camera, 0, cancellable, error);
}
