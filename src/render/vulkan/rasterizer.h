/* The Vulkan back end's renderer, shared by the files of its two profiles. */
#pragma once

#include "vulkan/draw/render-targets.h"
#include "vulkan/draw/shadow-maps.h"

typedef struct {
    LqRenderer base;
    LqGpuContext gpu;
    LqRenderTargets targets;
    LqBuffer frame_block, deformed_meshes;
    LqDescriptorSets frame_set;
    /* Of the scene. */
    LqGpuScene *gpu_scene;
    LqPosedScene *posed;
    LqPosedLights *lights;
    LqShadowMaps *shadows; /* made by the first frame that needs them */
} LqRasterizer;

/* Draws one raster frame, or converged sample number `sample`, of the scene and lights as they are
 * posed. The result is left in the targets' `output`. */
gboolean lq_rasterizer_run(LqRasterizer *rasterizer, const LqRenderRequest *request,
                           const LqRenderSettings *settings, double gain, guint sample,
                           GError **error);

/* The converged profile, as LqBackend's `accumulate`. */
gboolean lq_rasterizer_converge(LqRenderer *renderer, const LqRenderRequest *request,
                                const LqRenderSettings *settings, LqFilm *film, GError **error);
