/* Records one program's drawing into one set of attachments, with the barriers before it. Work past
 * the device's limit is split over several submissions, between which it can be cancelled. */
#pragma once

#include "vulkan/upload/gpu-scene.h"

/* What all passes of a frame share. All borrowed. */
typedef struct {
    LqGpuContext *gpu;
    const LqGpuScene *gpu_scene;
    const LqPosedScene *posed;
    const LqBuffer *deformed_meshes;   /* from lq_deformed_meshes_write */
    const LqDescriptorSets *frame_set; /* filled */
    GCancellable *cancellable;         /* or NULL */
    gboolean is_urgent;                /* submissions are smaller */
} LqDrawContext;

typedef struct {
    LqGpuImage *image; /* NULL for none */
    guint layer;
    LqGlslVec4 clear_value; /* a depth is in x */
} LqAttachment;

typedef struct {
    const LqDrawContext *context;
    LqProgram program;
    /* Only lit surfaces and the screen take all of them, so that the rest need fewer pipelines. */
    guint32 constants[LQ_CONSTANT_COUNT];
    double cost; /* of a sample, where shading a plain lit surface takes 1 */

    LqAttachment colors[LQ_MAX_COLOR_ATTACHMENTS], depth;
    VkCompareOp depth_test; /* with EQUAL the depths are only read, so shaders may read them too */
    gboolean clears;        /* the area of each attachment that it writes */
    VkRect2D area;

    /* For items. */
    const LqFrustum *frustum;
    LqAxes axes; /* the frustum's */
    /* Set for a light, which a wall stops from either side: its depth map's corner, size and layer.
     */
    const LqGlslVec4 *shadow_cell;
    float line_width;
    double gain; /* the factor of exposure */
    /* Unless this is NULL, the pass is run at once, and sets it if a sample passed the tests. */
    gboolean *is_covered;
} LqRenderPass;

/* The `cost` of a pass that does not light. */
#define LQ_UNLIT_COST 0.1

/* Draws those of the frustum's draw list that pass the filter. */
gboolean lq_render_pass_draw_items(const LqRenderPass *pass, const GArray *draws,
                                   LqItemFilter filter, GError **error);
/* Draws one triangle over the whole area, at the far plane. */
gboolean lq_render_pass_draw_screen(const LqRenderPass *pass, GError **error);
