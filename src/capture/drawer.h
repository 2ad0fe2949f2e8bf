/* All that is computed of a job's frames: the picture, the passes, and the line that describes
 * them. A drawer borrows its job, and belongs to one thread. */
#pragma once

#include "job.h"

/* Owns its members. Start from {0}. */
typedef struct {
    LqImage *image;
    LqLayer *layers[LQ_LAYER_KINDS]; /* NULL where the settings have none */
    LqJsonWriter line;               /* begun, for lq_frame_line_end */
} LqDrawing;

void lq_drawing_clear(LqDrawing *drawing);

/* The error of a frame that the device did not draw. */
#define LQ_DRAW_ERROR lq_draw_error_quark()
GQuark lq_draw_error_quark(void);

typedef struct LqDrawer LqDrawer;

/* Loads the scene, which is when a damaged texture shows. NULL if it added an error, or was
 * cancelled. */
LqDrawer *lq_drawer_new(const LqJob *job, const LqMonitor *monitor, LqProblems *problems);
void lq_drawer_free(LqDrawer *drawer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqDrawer, lq_drawer_free)

/* The monitor hears of samples. Clear the drawing either way. */
gboolean lq_drawer_draw(LqDrawer *drawer, guint64 number, const LqMonitor *monitor, LqDrawing *out,
                        GError **error);
