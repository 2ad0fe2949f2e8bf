/* The images that a frame is drawn into, and its readback buffers. They only grow, and a smaller
 * frame uses their corner. They belong to their LqGpuContext's thread. */
#pragma once

#include "sample-layers.h"
#include "vulkan/device/gpu-context.h"

/* Starts zeroed. */
typedef struct {
    VkExtent2D pixels, samples; /* of the frame that they were last fitted to */
    guint layers; /* of that frame: the layers of `color` and `backdrop`, 1 for raster */
    VkImageView layer_views[LQ_SAMPLE_LAYER_COUNT];
    LqGpuImage color, depth; /* one texel a sample */
    LqGpuImage opaque_depth; /* the same, with shadows: see shaders/include/shadow-seams.glsl */
    LqGpuImage swatches; /* the same, if the frame may use them: see shaders/include/swatch.glsl */
    LqGpuImage backdrop; /* what glass shows: `color` with mipmaps, of exactly its size */
    LqGpuImage output;   /* one texel a pixel, as the image holds them */
    LqBuffer readback, depths;
} LqRenderTargets;

/* Samples along each side of a pixel. */
guint lq_settings_get_supersampling(const LqRenderSettings *settings);

/* Their precision is enough for 8-bit images. */
gboolean lq_settings_allow_swatches(const LqRenderSettings *settings);

gboolean lq_render_targets_fit(LqRenderTargets *targets, LqGpuContext *gpu,
                               const LqRenderSettings *settings, gboolean needs_backdrop,
                               GError **error);
void lq_render_targets_clear(LqRenderTargets *targets);

/* Each records a copy: from `depth` to `opaque_depth`, from `color` to the backdrop, and to the
 * host from `output`, or all layers. */
void lq_render_targets_capture_depth(LqRenderTargets *targets, const LqGpuContext *gpu);
void lq_render_targets_capture_backdrop(LqRenderTargets *targets, const LqGpuContext *gpu);
void lq_render_targets_read_back(LqRenderTargets *targets, const LqGpuContext *gpu);
/* The same for `depth`. Returns where its rows will be, or NULL. */
const float *lq_render_targets_read_back_depths(LqRenderTargets *targets, LqGpuContext *gpu,
                                                GError **error);
/* Once the commands have run. The caller owns it. */
LqImage *lq_render_targets_dup_image(const LqRenderTargets *targets,
                                     const LqRenderSettings *settings);

guint64 lq_render_targets_measure(const LqRenderSettings *settings, gboolean needs_backdrop);
