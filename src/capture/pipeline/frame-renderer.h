/* All that is computed of a job's frames: the picture, the passes, and the line that describes
 * them. A drawer borrows its job, and belongs to one thread. */
#pragma once

#include "preflight/job.h"

/* Owns its members. Start from {0}. */
typedef struct {
    LqImage *image;
    LqLayer *layers[LQ_LAYER_KINDS]; /* NULL where the settings have none */
    LqJsonWriter line;               /* begun, for lq_journal_line_end */
} LqRenderedFrame;

void lq_rendered_frame_clear(LqRenderedFrame *drawing);

/* The error of a frame that the device did not draw. */
#define LQ_DRAW_ERROR lq_draw_error_quark()
GQuark lq_draw_error_quark(void);

typedef struct LqFrameRenderer LqFrameRenderer;

/* Loads the scene, which is when a damaged texture shows. NULL if it added an error, or was
 * cancelled. */
LqFrameRenderer *lq_frame_renderer_new(const LqJob *job, const LqMonitor *monitor,
                                       LqProblems *problems);
void lq_frame_renderer_free(LqFrameRenderer *drawer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqFrameRenderer, lq_frame_renderer_free)

/* The monitor hears of samples. Clear the drawing either way. */
gboolean lq_frame_renderer_render(LqFrameRenderer *drawer, guint64 number, const LqMonitor *monitor,
                                  LqRenderedFrame *out, GError **error);
