/* The editor's render jobs, which run one at a time, in order. Main thread only. It emits "changed"
 * when a job is added or changes, and "finished" (LqRenderJob *) when one ends. */
#pragma once

#include "render-job.h"

#define LQ_TYPE_RENDER_QUEUE (lq_render_queue_get_type())
G_DECLARE_FINAL_TYPE(LqRenderQueue, lq_render_queue, LQ, RENDER_QUEUE, GObject)

LqRenderQueue *lq_render_queue_new(void);

/* Of LqRenderJob. Borrowed. */
GListModel *lq_render_queue_get_jobs(LqRenderQueue *self);
/* Borrowed, or NULL. */
LqRenderJob *lq_render_queue_get_running(LqRenderQueue *self);
guint lq_render_queue_count_pending(LqRenderQueue *self);

/* A job that has to wait freezes its inputs at once. */
void lq_render_queue_add(LqRenderQueue *self, LqRenderJob *job);
/* The job for the run at `path`, added if the queue lacks it. Borrowed. */
LqRenderJob *lq_render_queue_open(LqRenderQueue *self, const char *path, GError **error);
void lq_render_queue_cancel_all(LqRenderQueue *self);
