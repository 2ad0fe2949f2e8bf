/* Computes one frame of a job: its image, its passes and its journal line. A frame renderer borrows
 * its job, and belongs to one thread. */
#pragma once

#include "preflight/job.h"

/* Owns its members. Start from {0}. */
typedef struct {
    LqImage *image;
    LqLayer *layers[LQ_LAYER_KINDS]; /* NULL where the settings have none */
    LqJsonWriter line;               /* begun, for lq_journal_line_end */
} LqRenderedFrame;

void lq_rendered_frame_clear(LqRenderedFrame *frame);

/* The error domain of a device that failed while rendering. */
#define LQ_DRAW_ERROR lq_draw_error_quark()
GQuark lq_draw_error_quark(void);

typedef struct LqFrameRenderer LqFrameRenderer;

/* Loads the scene, which finds damaged textures. NULL if it added an error, or was cancelled. */
LqFrameRenderer *lq_frame_renderer_new(const LqJob *job, const LqMonitor *monitor,
                                       LqProblems *problems);
void lq_frame_renderer_free(LqFrameRenderer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqFrameRenderer, lq_frame_renderer_free)

/* On the CPU, draws one pixel of the first frame, which builds the BVHs that all frames need. It
 * changes no picture. A failure is left for that frame to meet. */
void lq_frame_renderer_warm_up(LqFrameRenderer *self, GCancellable *cancellable);

/* Reports samples to the monitor. Clear `out` even after a failure. */
gboolean lq_frame_renderer_render(LqFrameRenderer *self, guint64 number, const LqMonitor *monitor,
                                  LqRenderedFrame *out, GError **error);
