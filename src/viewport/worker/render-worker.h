/* Draws the newest request on a thread of its own: first quickly, then better once nothing changes.
 * A request that is replaced while the thread is busy is never drawn. Main thread only; it needs
 * no display. */
#pragma once

#include "device.h"
#include "gl-importer.h"
#include "ray-scene-cache.h"
#include "view-request.h"

/* Where refining ends: the samples of a default render. */
#define LQ_REFINED_SAMPLES 64

typedef struct LqRenderWorker LqRenderWorker;

/* `changed` is called, from the main loop, after the result or the status has changed. The
 * cache must outlive the worker. */
LqRenderWorker *lq_render_worker_new(LqRaySceneCache *rays, GFunc changed, gpointer data);
/* Cancels all jobs, and waits for the one that is running. */
void lq_render_worker_free(LqRenderWorker *self);

/* Takes over the importer, so that images need not leave the device. NULL goes back to copies. */
void lq_render_worker_set_importer(LqRenderWorker *self, LqGlImporter *importer);

/* Copies the request. The same request again costs nothing. */
void lq_render_worker_request(LqRenderWorker *self, const LqViewRequest *request);
/* Call it before painting. It waits, for 20 ms at most, for a draft that is nearly done, which
 * would otherwise be shown a refresh later. It may call `changed`. */
void lq_render_worker_await_draft(LqRenderWorker *self);
/* Forgets a failure, and starts again from opening the device. */
void lq_render_worker_reload(LqRenderWorker *self);
/* As lq_device_open takes it, except that NULL, the default, is the fastest. A change reloads. */
void lq_render_worker_set_device(LqRenderWorker *self, const char *device);
/* The last good one, or NULL before the first. Borrowed until `changed`. */
const LqViewResult *lq_render_worker_get_result(const LqRenderWorker *self);

typedef struct {
    gboolean is_loading;
    guint done, total;      /* of the loading; the total is 0 until it is known */
    guint samples;          /* that the newest request has been refined to */
    const char *failure;    /* why the result is not of the newest request, or NULL; borrowed */
    const LqDevice *device; /* that draws, or NULL while none is open; borrowed */
    gboolean is_idle;       /* nothing is left to draw for the newest request */
} LqWorkerStatus;

LqWorkerStatus lq_render_worker_get_status(const LqRenderWorker *self);

/* Draws the snapshot's shot at the main pane's size, once the newest request has its raster image.
 * Takes over the task, which returns a GdkTexture. */
void lq_render_worker_draw_thumbnail(LqRenderWorker *self, const LqViewRequest *request,
                                     GTask *task);
/* Cancels the thumbnails that have not been begun. */
void lq_render_worker_drop_thumbnails(LqRenderWorker *self);
