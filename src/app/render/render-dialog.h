/* Render Image Sequence: the options, what `luseq render` says of them, and the button that saves
 * the draft and queues the job. Main thread only. It emits "queued" (LqRenderJob *). */
#pragma once

#include "render-queue.h"
#include "window/tab.h"

#define LQ_TYPE_RENDER_DIALOG (lq_render_dialog_get_type())
G_DECLARE_FINAL_TYPE(LqRenderDialog, lq_render_dialog, LQ, RENDER_DIALOG, AdwWindow)

/* Closing only hides it, so that it keeps its options; it is destroyed with the page. */
LqRenderDialog *lq_render_dialog_new(LqTab *page, LqRenderQueue *queue);
