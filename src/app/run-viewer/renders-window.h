/* The queue's jobs beside a viewer of the chosen one. It is not modal, so editing goes on, and
 * closing only hides it. Main thread only. */
#pragma once

#include "render/render-queue.h"

#include <adwaita.h>

#define LQ_TYPE_RENDERS_WINDOW (lq_renders_window_get_type())
G_DECLARE_FINAL_TYPE(LqRendersWindow, lq_renders_window, LQ, RENDERS_WINDOW, AdwWindow)

LqRendersWindow *lq_renders_window_new(GtkWindow *parent, LqRenderQueue *queue);

/* Each presents the window. */
void lq_renders_window_show_job(LqRendersWindow *self, LqRenderJob *job);
/* `path` is a run's folder, or its run.json. */
void lq_renders_window_open_run(LqRendersWindow *self, const char *path);
