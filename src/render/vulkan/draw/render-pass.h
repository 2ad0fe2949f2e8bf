/* Records drawing into one set of attachments. A pass lives on the stack while it is recorded. */
#pragma once

#include "vulkan/upload/gpu-scene.h"

/* Which of the frame's images a pass has bound, each with those before it. Lavapipe stops and
 * waits at every change of material if they are large, or are being drawn, even if none is read. */
typedef enum { LQ_READS_NOTHING, LQ_READS_LIGHT, LQ_READS_TARGETS, LQ_READS_COUNT } LqReads;

/* What all passes of a frame share. All borrowed. */
typedef struct {
    LqGpuContext *gpu;
    const LqGpuScene *gpu_scene;
    const LqPosedScene *posed;
    const LqBuffer *deformed_meshes;    /* from lq_deformed_meshes_write */
    const LqDescriptorSets *frame_sets; /* one for each LqReads */
    GCancellable *cancellable;          /* or NULL */
    gboolean is_urgent;                 /* batches are smaller */
} LqDrawContext;

typedef struct {
    const LqDrawContext *context;
    LqReads reads;
    /* Ready for their use. Either may be missing; the pipeline says how many colours there are. */
    const VkImageView *colors;
    VkImageView depth;
    gboolean keeps_depth; /* when the pass clears */
    VkOffset2D corner;    /* of the whole image, in the attachments */
    VkExtent2D size;      /* of the whole image */
    VkRect2D area;        /* the part of it that is drawn */
    float line_width;
    double cost; /* of shading a sample, where a plain lit surface takes 1 */
    const LqFrustum *frustum;
    const float *depths;    /* a copy of what `depth` has held, which hides triangles; or NULL */
    double least_area;      /* in samples: smaller triangles need not be drawn */
    gboolean culls_casters; /* as the camera would. Else a wall stops light from either side. */
    LqAxes axes;            /* that surfaces are shaded along */
    double gain;            /* the factor of exposure */
    /* Its formats and clamping, and the constants that all lit surfaces share. */
    LqPipelineKey key;

    /* What is bound. */
    gboolean is_open;
    VkPipeline pipeline;
    const LqMaterial *material;
} LqRenderPass;

/* Clears the area to the far plane and to `background`, which has a value for each colour; NULL
 * keeps what it holds. */
void lq_render_pass_begin(LqRenderPass *pass, const LqGlslVec4 *background);
void lq_render_pass_end(LqRenderPass *pass);

/* Runs what has been recorded, and starts again. No pass may be open. Fails if it is cancelled. */
gboolean lq_draw_context_flush(const LqDrawContext *context, GError **error);

/* Each of these submits the batch when it holds a good part of a second's work, and then fails if
 * the drawing has been cancelled. */
gboolean lq_render_pass_draw_surface(LqRenderPass *pass, const LqDraw *draw, GError **error);
gboolean lq_render_pass_draw_swatch(LqRenderPass *pass, const LqDraw *draw, GError **error);
/* The depth that drawing the opaque surface would leave, bit for bit. */
gboolean lq_render_pass_draw_occluder(LqRenderPass *pass, const LqDraw *draw, GError **error);
gboolean lq_render_pass_draw_caster(LqRenderPass *pass, const LqDraw *draw, GError **error);
/* A full-screen triangle at the far plane, so it covers the samples that nothing was drawn on. */
gboolean lq_render_pass_draw_screen(LqRenderPass *pass, LqProgram program, GError **error);
