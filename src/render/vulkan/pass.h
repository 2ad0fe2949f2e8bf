/* Records drawing into one set of attachments. A pass lives on the stack while it is recorded. */
#pragma once

#include "assets.h"

/* What a frame draws from. */
typedef struct {
    LqGpu *gpu;
    const LqAssets *assets;
    const LqStage *stage;
    const LqBuffer *figures; /* from lq_figures_write */
} LqProps;

typedef struct {
    const LqProps *props;
    VkImageView color, depth; /* either may be missing; both are ready for their use */
    VkExtent2D size;          /* of the whole picture, which starts at the attachments' corner */
    VkRect2D area;            /* the part of it that is drawn */
    float line_width;
    const LqFrustum *frustum;
    LqAxes axes; /* that surfaces are shaded along */
    double gain; /* the factor of exposure */
    /* Its formats and clamping, and the constants that all lit surfaces share. */
    LqVariant variant;

    /* What is bound. */
    VkPipeline pipeline;
    const LqMaterial *material;
} LqPass;

/* Clears the area to `background` and the far plane; NULL keeps what it holds. */
void lq_pass_begin(LqPass *pass, const LqFloat4 *background);
void lq_pass_end(LqPass *pass);

gboolean lq_pass_draw_surface(LqPass *pass, const LqItem *item, GError **error);
/* The depth that drawing the opaque surface would leave, bit for bit. */
gboolean lq_pass_draw_occluder(LqPass *pass, const LqItem *item, GError **error);
gboolean lq_pass_draw_caster(LqPass *pass, const LqItem *item, GError **error);
/* Runs a program on every pixel that is still at the far plane. */
gboolean lq_pass_draw_screen(LqPass *pass, LqProgram program, GError **error);
