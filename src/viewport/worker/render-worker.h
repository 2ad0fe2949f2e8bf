/* Keeps the newest order on show, by giving a painter on another thread one job at a time. Orders
 * that are overtaken while it is busy are never drawn. Main thread only; it needs no display. */
#pragma once

#include "gl-importer.h"
#include "ray-scene-cache.h"
#include "view-request.h"

typedef struct LqRenderWorker LqRenderWorker;

/* `changed` is called, from the main loop, after the showing or the status has changed. */
LqRenderWorker *lq_render_worker_new(LqRaySceneCache *ray_cache, GFunc changed, gpointer data);
/* Cancels what it was asked, and waits for the painter to put down its job. */
void lq_render_worker_free(LqRenderWorker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRenderWorker, lq_render_worker_free)

/* Takes over the importer, so that pictures need not leave the device. NULL goes back to copies. */
void lq_render_worker_set_importer(LqRenderWorker *worker, LqGlImporter *importer);

/* Copies the order. The same order again costs nothing. */
void lq_render_worker_request(LqRenderWorker *worker, const LqViewRequest *order);
/* Forgets a failure, and starts again from opening the device. */
void lq_render_worker_reload(LqRenderWorker *worker);

/* Cancels the shots that have not been begun. */
void lq_render_worker_drop_thumbnails(LqRenderWorker *worker);

/* The last good one, or NULL before the first. Borrowed until `changed`. */
const LqViewResult *lq_render_worker_get_result(const LqRenderWorker *worker);

typedef struct {
    gboolean is_loading;
    guint done, total;   /* of the loading; the total is 0 until it is known */
    guint samples;       /* that the newest order has been refined to */
    const char *failure; /* why the showing is not of the newest order, or NULL; borrowed */
    gboolean is_settled; /* nothing is left to draw for the newest order */
} LqWorkerStatus;

LqWorkerStatus lq_render_worker_get_status(const LqRenderWorker *worker);

/* Takes over the task, which returns a GdkTexture once the order needs nothing. */
void lq_render_worker_draw_thumbnail(LqRenderWorker *worker, const LqSceneSnapshot *moment,
                                     guint width, guint height, GTask *task);
