/* The Render Image Sequence dialog: the options, the result of a dry run, and the button that saves
 * and queues the job. Main thread only. It emits "queued" (LqRenderJob *). */
#pragma once

#include "render-queue.h"
#include "window/tab.h"

#define LQ_TYPE_RENDER_DIALOG (lq_render_dialog_get_type())
G_DECLARE_FINAL_TYPE(LqRenderDialog, lq_render_dialog, LQ, RENDER_DIALOG, AdwWindow)

/* Closing only hides it, so that it keeps its options. It is destroyed with the tab. */
LqRenderDialog *lq_render_dialog_new(LqTab *tab, LqRenderQueue *queue);
/* Saves, and queues every output of the sequence as it is stored. The dialog need not be shown. */
void lq_render_dialog_render_all(LqRenderDialog *self);
