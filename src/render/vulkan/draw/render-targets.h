/* The images that a frame is drawn into, and its readback buffer. They only grow, and a smaller
 * frame uses their corner. They belong to their LqGpuContext's thread. */
#pragma once

#include "sample-layers.h"
#include "vulkan/upload/gpu-scene.h"

/* Starts zeroed. An image that the frame does not need may be one texel, only there to be bound. */
typedef struct {
    VkExtent2D pixels, samples; /* of the frame that they were last fitted to */
    guint layers;               /* of `color` and `backdrop` in that frame */
    /* One texel a sample. */
    LqGpuImage color;
    LqGpuImage solid_depth;  /* of the nearest surface that lets nothing through */
    LqGpuImage layer_depth;  /* of the translucent layer that is being drawn */
    LqGpuImage peeled_depth; /* of the layer behind that */
    LqGpuImage glass_depth;  /* of the next layer of rough glass */
    LqGpuImage backdrop;     /* what glass shows: `color` with mipmaps, of exactly its size */
    /* One texel a pixel: the image's codes, or the sums of converged samples. */
    LqGpuImage output;
    LqBuffer readback;
} LqRenderTargets;

/* Samples along each side of a pixel. */
guint lq_settings_get_supersampling(const LqRenderSettings *settings);

gboolean lq_render_targets_fit(LqRenderTargets *targets, LqGpuContext *gpu,
                               const LqRenderSettings *settings, LqTranslucency translucency,
                               GError **error);
void lq_render_targets_clear(LqRenderTargets *targets);

/* Each records a copy, and leaves it ready to sample. The backdrop's is from `color`. */
void lq_render_targets_copy_depth(const LqRenderTargets *targets, const LqGpuContext *gpu,
                                  LqGpuImage *from, LqGpuImage *to);
void lq_render_targets_capture_backdrop(LqRenderTargets *targets, const LqGpuContext *gpu);
/* Copies `output` to the host, layer after layer, and waits. Borrowed until the next call. */
const void *lq_render_targets_read_back(LqRenderTargets *targets, LqGpuContext *gpu,
                                        GError **error);

/* Bytes of them all, with the host's copies; and of the largest. */
guint64 lq_render_targets_measure(const LqRenderSettings *settings, LqTranslucency translucency);
guint64 lq_render_targets_measure_largest(const LqRenderSettings *settings);
