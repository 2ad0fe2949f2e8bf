/* Runs a kernel over the tiles of a view, on the thread pool. A rasteriser keeps its memory but no
 * history, and belongs to one thread at a time. */
#pragma once

#include "threads/thread-pool.h"
#include "tile.h"

typedef struct LqShadingJob LqShadingJob;

typedef struct {
    float mask_bias; /* as LqPassRequest's */
    /* Is given what is seen at the centres of a tile's pixels, row by row, on any thread. */
    void (*take)(gconstpointer data, LqPixelRect tile, const LqElement *elements);
    gconstpointer data;
} LqVisibilityJob;

/* The code that draws a tile, compiled for one instruction set. All give the same bytes. */
typedef struct {
    void (*shade)(LqTile *tile, const LqShadingJob *job);
    void (*find_visible)(LqTile *tile, const LqVisibilityJob *job);
} LqCpuKernel;

extern const LqCpuKernel lq_baseline_kernel, lq_avx2_kernel, lq_avx512_kernel;

typedef struct LqCpuRasterizer LqCpuRasterizer;

/* Borrows the ray scene. It shares the clusters of `previous`, which may be NULL. */
LqCpuRasterizer *lq_cpu_rasterizer_new(const LqRayScene *rays, const LqCpuRasterizer *previous);
void lq_cpu_rasterizer_free(LqCpuRasterizer *rasterizer);
/* Bytes. */
guint64 lq_cpu_rasterizer_estimate_memory(const LqScene *scene);

/* For both, the ray scene's items have been posed. FALSE only if it was cancelled. */
gboolean lq_cpu_rasterizer_shade(LqCpuRasterizer *rasterizer, const LqCamera *camera,
                                 const LqShadingJob *job, GCancellable *cancellable,
                                 GError **error);
/* A blended surface counts where it has LQ_SOLID_COVERAGE, and glass counts as solid. */
gboolean lq_cpu_rasterizer_find_visible(LqCpuRasterizer *rasterizer, const LqCamera *camera,
                                        const LqVisibilityJob *job, GCancellable *cancellable,
                                        GError **error);
