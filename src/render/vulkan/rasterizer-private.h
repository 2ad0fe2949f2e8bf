/* The inside of a rasterizer, for its two profiles. */
#pragma once

#include "handover.h"
#include "shadow-maps.h"
#include "targets.h"

typedef struct {
    LqRenderer base;
    LqGpu gpu;
    LqTargets targets;
    LqBuffer frame_block, figures;
    LqSets frame_sets;
    /* Of the scene. */
    LqAssets *assets;
    LqStage *stage;
    LqLights *lights;
    LqShadowMaps *shadows; /* made by the first frame that needs them */
} LqRasterizer;

/* Once before any drawing with these settings. */
gboolean lq_rasterizer_prepare(LqRasterizer *rasterizer, const LqRenderSettings *settings,
                               GError **error);

/* One drawing: a raster frame, or a converged sample. */
typedef struct {
    const LqView *view;
    const LqRenderSettings *settings;
    double gain;
    GCancellable *cancellable;    /* or NULL */
    LqHandover *handover;         /* takes the result in place of the readback; or NULL */
    gboolean is_urgent, is_draft; /* as LqTake's */
} LqDrawing;

/* Draws the stage and the lights as they are posed, and leaves the result in the readback. */
gboolean lq_rasterizer_run(LqRasterizer *rasterizer, const LqDrawing *drawing, GError **error);

/* The converged profile, as LqBackend's `accumulate`. */
gboolean lq_rasterizer_converge(LqRenderer *renderer, const LqTake *take,
                                const LqRenderSettings *settings, LqFilm *film, GError **error);
