/* The pictures that a frame is drawn into, and its way back to the host. They only grow, and a
 * smaller frame uses their corner. They belong to their LqGpu's thread. */
#pragma once

#include "gpu.h"
#include "plates.h"

/* Starts zeroed. */
typedef struct {
    VkExtent2D pixels, samples; /* of the frame that they were last fitted to */
    guint plates; /* of that frame: the layers of `color` and `backdrop`, 1 for raster */
    VkImageView plate_views[LQ_PLATE_COUNT];
    LqPicture color, depth; /* one texel a sample */
    LqPicture opaque_depth; /* the same, with shadows: see shaders/seams.glsl */
    LqPicture swatches;     /* the same, if the frame may use them: see shaders/swatch.glsl */
    LqPicture backdrop;     /* what glass shows: `color` with mipmaps, of exactly its size */
    LqPicture codes;        /* one texel a pixel, as the image holds them */
    LqBuffer readback, depths;
} LqTargets;

/* Samples along each side of a pixel. */
guint lq_settings_get_supersampling(const LqRenderSettings *settings);

/* Their precision is enough for 8-bit images. */
gboolean lq_settings_allow_swatches(const LqRenderSettings *settings);

gboolean lq_targets_fit(LqTargets *targets, LqGpu *gpu, const LqRenderSettings *settings,
                        gboolean needs_backdrop, GError **error);
void lq_targets_clear(LqTargets *targets);

/* Each records a copy: from `depth` to `opaque_depth`, from `color` to the backdrop, and to the
 * host from `codes`, or all plates. */
void lq_targets_capture_depth(LqTargets *targets, const LqGpu *gpu);
void lq_targets_capture_backdrop(LqTargets *targets, const LqGpu *gpu);
void lq_targets_read_back(LqTargets *targets, const LqGpu *gpu);
/* The same for `depth`. Returns where its rows will be, or NULL. */
const float *lq_targets_read_back_depths(LqTargets *targets, LqGpu *gpu, GError **error);
/* Once the commands have run. The caller owns it. */
LqImage *lq_targets_dup_image(const LqTargets *targets, const LqRenderSettings *settings);

guint64 lq_targets_measure(const LqRenderSettings *settings, gboolean needs_backdrop);
