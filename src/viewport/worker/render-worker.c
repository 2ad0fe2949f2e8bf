#include "render-worker.h"

#include "view-renderer.h"

/* How long nothing must change before the view is drawn at a higher quality. */
#define REST_MILLISECONDS 80
/* What a draft may take, so that it is drawn and painted within one refresh of a 60 Hz display. */
#define DRAFT_SECONDS 0.011
/* During playback, it may take this share of a frame instead. */
#define PLAYBACK_SHARE 0.75
/* From a draft's start, the longest that a frame of the display waits for it. */
#define AWAITED_SECONDS 0.02

typedef enum { JOB_LOAD, JOB_RASTER, JOB_THUMBNAIL, JOB_REFINE } JobKind;

typedef struct {
    JobKind kind;
    LqViewResult *result;      /* says what to draw, and is filled in */
    gboolean reopens;          /* a load: the device is opened anew */
    const char *device;        /* a load: which one to open */
    LqSharingId *sharing;      /* or NULL */
    GTask *task;               /* a thumbnail's */
    GCancellable *cancellable; /* only where the job improves on the current result */
    gint64 awaited_until;      /* monotonic; 0 unless it is a draft that is worth waiting for */
    double seconds;            /* that it took */
    GError *error;
} Job;

struct LqRenderWorker {
    GFunc changed;
    gpointer data;
    /* The other thread uses these five, and the job that it is given. */
    LqViewRenderer *renderer;
    GCancellable *closing;
    guint done, total;     /* atomic */
    GAsyncQueue *started;  /* the job, or the worker itself to end the thread */
    GAsyncQueue *finished; /* the job, once it has run */

    GThread *thread;
    Job *job; /* on the other thread, or NULL */
    GQueue thumbnails;
    LqScene *scene;            /* last loaded, or that failed to */
    GError *load_error;        /* of that scene */
    GError *draw_error;        /* of `request` */
    const char *wanted_device; /* interned, or NULL */
    LqDevice *device;          /* that the last load opened, or NULL */
    gboolean must_reopen;
    LqViewRequest request; /* with no scene before the first */
    LqViewResult *result;
    gboolean is_result_stale; /* a device that has been closed drew it */
    guint rest_timer, dispatcher;
    LqDynamicResolution resolution;
    LqGlImporter *importer; /* or NULL */
};

static Job *new_job(JobKind kind, const LqViewRequest *request, double downscale,
                    const LqViewResult *before) {
    return g_memdup2(&(Job){kind, lq_view_result_new(request, downscale, before)}, sizeof(Job));
}

/* Answers a thumbnail's task too. */
static void free_job(Job *job) {
    g_autoptr(GTask) task = job->task;
    if (task && job->error)
        g_task_return_error(task, g_steal_pointer(&job->error));
    else if (task && job->result->image.texture)
        g_task_return_pointer(task, g_steal_pointer(&job->result->image.texture), g_object_unref);
    else if (task)
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "%s",
                                _("The viewport was closed"));
    g_clear_object(&job->cancellable);
    g_clear_pointer(&job->result, lq_view_result_free);
    g_free(job->sharing);
    g_clear_error(&job->error);
    g_free(job);
}

static gboolean notify(gpointer data) {
    LqRenderWorker *self = data;
    self->changed(self->data, NULL);
    return G_SOURCE_REMOVE;
}

/* On the other thread */

static void report_progress(gpointer data, guint done, guint total) {
    LqRenderWorker *self = data;
    g_atomic_int_set(&self->done, done);
    g_atomic_int_set(&self->total, total);
    g_idle_add(notify, self);
}

static gboolean collect_job(gpointer data);

static void run_job(LqRenderWorker *self, Job *job) {
    LqViewRenderer *renderer = self->renderer;
    LqRenderRequest request = {.view =
                                   job->kind == JOB_LOAD ? NULL : &job->result->request.main.view,
                               .monitor.cancellable = job->cancellable,
                               .is_draft = job->kind == JOB_THUMBNAIL};
    gint64 start = g_get_monotonic_time();
    if (job->reopens)
        lq_view_renderer_unload(renderer);
    if (job->kind == JOB_LOAD)
        lq_view_renderer_load(renderer, job->device, job->result->request.snapshot.scene,
                              &(LqMonitor){report_progress, self, self->closing}, &job->error);
    else if (job->kind == JOB_RASTER)
        lq_view_renderer_draw(renderer, job->result, job->sharing, job->cancellable, &job->error);
    else
        lq_view_renderer_draw_image(renderer, job->result, request, &job->error);
    job->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    g_async_queue_push(self->finished, job);
    g_idle_add_full(G_PRIORITY_DEFAULT, collect_job, self, NULL);
}

static gpointer run_jobs(gpointer data) {
    LqRenderWorker *self = data;
    for (gpointer job; (job = g_async_queue_pop(self->started)) != self;)
        run_job(self, job);
    return NULL;
}

/* Choosing the next job */

static gboolean is_result_current(const LqRenderWorker *self) {
    return self->result && !self->is_result_stale &&
           lq_view_request_equal(&self->result->request, &self->request);
}

/* Why the newest request cannot be drawn, or NULL. */
static const GError *get_error(const LqRenderWorker *self) {
    return self->load_error && self->scene == self->request.snapshot.scene ? self->load_error
                                                                           : self->draw_error;
}

static gboolean needs_load(const LqRenderWorker *self) {
    const LqScene *scene = self->request.snapshot.scene;
    return scene && (scene != self->scene || self->must_reopen);
}

static gboolean needs_raster(const LqRenderWorker *self) {
    return self->scene && !get_error(self) &&
           (!is_result_current(self) || self->result->downscale != LQ_FULL_QUALITY);
}

static gboolean needs_refining(const LqRenderWorker *self) {
    return !get_error(self) && self->request.main.profile != LQ_PROFILE_RASTER &&
           is_result_current(self) && self->result->image.samples < LQ_REFINED_SAMPLES;
}

static Job *new_load_job(LqRenderWorker *self) {
    Job *job = new_job(JOB_LOAD, &self->request, LQ_FULL_QUALITY, NULL);
    job->reopens = self->must_reopen;
    job->device = self->wanted_device;
    self->must_reopen = FALSE;
    if (job->reopens)
        g_clear_pointer(&self->device, lq_device_unref);
    g_atomic_int_set(&self->total, 0);
    return job;
}

static Job *new_raster_job(LqRenderWorker *self) {
    gboolean improves = is_result_current(self);
    double budget = fmax(DRAFT_SECONDS, PLAYBACK_SHARE * self->request.period);
    double downscale =
        improves ? lq_dynamic_resolution_get_finer(&self->resolution, self->result->downscale)
                 : lq_dynamic_resolution_get_moving(&self->resolution, budget);
    Job *job =
        new_job(JOB_RASTER, &self->request, downscale, self->is_result_stale ? NULL : self->result);
    job->cancellable = improves ? g_cancellable_new() : NULL;
    if (!improves && self->request.period == 0 &&
        lq_dynamic_resolution_predict(&self->resolution, downscale) < AWAITED_SECONDS)
        job->awaited_until = g_get_monotonic_time() + (gint64)(AWAITED_SECONDS * G_USEC_PER_SEC);
    if (self->importer)
        job->sharing = g_memdup2(&self->importer->id, sizeof *job->sharing);
    return job;
}

static Job *new_refine_job(const LqRenderWorker *self) {
    Job *job = new_job(JOB_REFINE, &self->request, LQ_FULL_QUALITY, NULL);
    /* Each image starts afresh, so steps this long add only a third to the last one's time. */
    job->result->image.samples = 4 * MAX(self->result->image.samples, 1);
    job->cancellable = g_cancellable_new();
    return job;
}

/* Fails the thumbnails before it that were cancelled, or whose scene is not loaded. */
static Job *pop_thumbnail(LqRenderWorker *self) {
    for (Job *job; (job = g_queue_pop_head(&self->thumbnails)); free_job(job)) {
        if (g_cancellable_set_error_if_cancelled(g_task_get_cancellable(job->task), &job->error))
            continue;
        if (job->result->request.snapshot.scene != self->scene)
            g_set_error_literal(&job->error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                                _("The World has changed"));
        else if (self->load_error)
            job->error = g_error_copy(self->load_error);
        else
            return job;
    }
    return NULL;
}

static Job *choose_job(LqRenderWorker *self) {
    if (needs_load(self))
        return new_load_job(self);
    if (needs_raster(self))
        return is_result_current(self) && self->rest_timer ? NULL : new_raster_job(self);
    if (!self->scene || self->rest_timer)
        return NULL;
    Job *thumbnail = pop_thumbnail(self);
    return thumbnail || !needs_refining(self) ? thumbnail : new_refine_job(self);
}

static void start_next_job(LqRenderWorker *self) {
    if (!self->job && (self->job = choose_job(self))) {
        g_async_queue_push(self->started, self->job);
        if (self->job->kind == JOB_LOAD)
            notify(self);
    }
}

static gboolean dispatch(gpointer data) {
    LqRenderWorker *self = data;
    self->dispatcher = 0;
    start_next_job(self);
    return G_SOURCE_REMOVE;
}

/* After the input that is waiting and a frame that is due, so that it draws the newest request. */
static void queue_dispatch(LqRenderWorker *self) {
    if (!self->dispatcher)
        self->dispatcher = g_idle_add_full(GDK_PRIORITY_REDRAW + 1, dispatch, self, NULL);
}

static gboolean on_rest(gpointer data) {
    LqRenderWorker *self = data;
    self->rest_timer = 0;
    queue_dispatch(self);
    return G_SOURCE_REMOVE;
}

/* Finishing a job */

/* After the driver refuses one image, all are drawn as copies. */
static gboolean import_image(LqRenderWorker *self, LqViewLayer *image) {
    g_autoptr(LqSharedImage) shared = g_steal_pointer(&image->shared);
    if (shared && self->importer)
        image->texture = lq_gl_importer_import(self->importer, shared);
    if (shared && !image->texture)
        lq_render_worker_set_importer(self, NULL);
    return image->texture != NULL;
}

static void finish_raster(LqRenderWorker *self, Job *job) {
    LqViewLayer *image = &job->result->image;
    const LqViewRequest *request = &job->result->request;
    if (image->is_new)
        lq_dynamic_resolution_learn(&self->resolution, image->downscale, job->seconds);
    /* While things move, every result is out of date when it is done, yet worth showing. One of
     * another scene or kind of view is not. */
    if (request->snapshot.scene != self->request.snapshot.scene ||
        request->is_camera_view != self->request.is_camera_view || !import_image(self, image))
        return;
    g_clear_pointer(&self->result, lq_view_result_free);
    self->result = g_steal_pointer(&job->result);
    self->is_result_stale = FALSE;
}

static void finish_drawing(LqRenderWorker *self, Job *job) {
    if (job->error) {
        if (lq_view_request_equal(&job->result->request, &self->request))
            self->draw_error = g_steal_pointer(&job->error);
    } else if (job->kind == JOB_RASTER) {
        finish_raster(self, job);
    } else {
        g_set_object(&self->result->image.texture, job->result->image.texture);
        self->result->image.samples = job->result->image.samples;
    }
}

static void finish_load(LqRenderWorker *self, Job *job) {
    g_clear_pointer(&self->scene, lq_scene_unref);
    g_clear_error(&self->load_error);
    g_clear_error(&self->draw_error);
    self->scene = lq_scene_ref(job->result->request.snapshot.scene);
    self->load_error = g_steal_pointer(&job->error);
    LqDevice *device = lq_view_renderer_get_device(self->renderer);
    if (self->device || !device)
        return;
    self->device = lq_device_ref(device);
    self->resolution = (LqDynamicResolution){0};
    self->is_result_stale = TRUE;
}

static void finish_job(LqRenderWorker *self) {
    Job *job = g_steal_pointer(&self->job);
    queue_dispatch(self);
    if (job->kind == JOB_LOAD)
        finish_load(self, job);
    else if (!job->task && !g_cancellable_is_cancelled(job->cancellable))
        finish_drawing(self, job);
    if (!job->task)
        notify(self);
    free_job(job);
}

/* lq_render_worker_await_draft may have taken the job already. */
static gboolean collect_job(gpointer data) {
    LqRenderWorker *self = data;
    if (g_async_queue_try_pop(self->finished))
        finish_job(self);
    return G_SOURCE_REMOVE;
}

void lq_render_worker_await_draft(LqRenderWorker *self) {
    start_next_job(self);
    gint64 left = self->job ? self->job->awaited_until - g_get_monotonic_time() : 0;
    if (left > 0 && g_async_queue_timeout_pop(self->finished, (guint64)left))
        finish_job(self);
}

LqRenderWorker *lq_render_worker_new(LqRaySceneCache *rays, GFunc changed, gpointer data) {
    LqRenderWorker *self = g_new(LqRenderWorker, 1);
    *self = (LqRenderWorker){changed, data, lq_view_renderer_new(rays), g_cancellable_new()};
    self->started = g_async_queue_new();
    self->finished = g_async_queue_new();
    /* Not the shared pool, where the view would queue behind other work. */
    self->thread = g_thread_new("viewport", run_jobs, self);
    return self;
}

void lq_render_worker_free(LqRenderWorker *self) {
    g_cancellable_cancel(self->closing);
    if (self->job)
        g_cancellable_cancel(self->job->cancellable);
    /* NVIDIA's driver deadlocks if a thread that used it ends while a device is being destroyed. */
    g_async_queue_push(self->started, self);
    g_thread_join(self->thread);
    while (g_source_remove_by_user_data(self))
        continue;
    g_clear_pointer(&self->job, free_job);
    lq_render_worker_drop_thumbnails(self);
    g_clear_pointer(&self->result, lq_view_result_free);
    g_clear_pointer(&self->scene, lq_scene_unref);
    g_clear_error(&self->load_error);
    g_clear_error(&self->draw_error);
    lq_scene_snapshot_clear(&self->request.snapshot);
    lq_render_worker_set_importer(self, NULL);
    lq_view_renderer_free(self->renderer);
    g_clear_pointer(&self->device, lq_device_unref);
    g_async_queue_unref(self->started);
    g_async_queue_unref(self->finished);
    g_object_unref(self->closing);
    g_free(self);
}

void lq_render_worker_set_importer(LqRenderWorker *self, LqGlImporter *importer) {
    g_clear_pointer(&self->importer, lq_gl_importer_free);
    self->importer = importer;
}

void lq_render_worker_request(LqRenderWorker *self, const LqViewRequest *request) {
    if (lq_view_request_equal(request, &self->request))
        return;
    LqSceneSnapshot before = self->request.snapshot;
    self->request = *request;
    self->request.snapshot = lq_scene_snapshot_ref(request->snapshot);
    lq_scene_snapshot_clear(&before);
    if (self->job)
        g_cancellable_cancel(self->job->cancellable);
    g_clear_error(&self->draw_error);
    g_clear_handle_id(&self->rest_timer, g_source_remove);
    self->rest_timer = g_timeout_add(REST_MILLISECONDS, on_rest, self);
    queue_dispatch(self);
}

void lq_render_worker_reload(LqRenderWorker *self) {
    self->must_reopen = TRUE;
    g_clear_error(&self->load_error);
    g_clear_error(&self->draw_error);
    queue_dispatch(self);
}

void lq_render_worker_set_device(LqRenderWorker *self, const char *device) {
    if (g_intern_string(device) == self->wanted_device)
        return;
    self->wanted_device = g_intern_string(device);
    if (self->job)
        g_cancellable_cancel(self->job->cancellable);
    lq_render_worker_reload(self);
}

const LqViewResult *lq_render_worker_get_result(const LqRenderWorker *self) {
    return self->result;
}

LqWorkerStatus lq_render_worker_get_status(const LqRenderWorker *self) {
    const GError *error = get_error(self);
    gboolean is_busy = self->job && self->job->kind != JOB_THUMBNAIL;
    return (LqWorkerStatus){
        .is_loading = self->job && self->job->kind == JOB_LOAD,
        .done = (guint)g_atomic_int_get(&self->done),
        .total = (guint)g_atomic_int_get(&self->total),
        .samples = is_result_current(self) ? self->result->image.samples : 0,
        .failure = error ? error->message : NULL,
        .device = self->device,
        .is_idle = self->scene && !is_busy && !needs_load(self) && !needs_raster(self) &&
                   !needs_refining(self),
    };
}

void lq_render_worker_draw_thumbnail(LqRenderWorker *self, const LqViewRequest *request,
                                     GTask *task) {
    Job *job = new_job(JOB_THUMBNAIL, request, LQ_FULL_QUALITY, NULL);
    job->task = task;
    g_queue_push_tail(&self->thumbnails, job);
    if (self->job && self->job->kind == JOB_REFINE)
        g_cancellable_cancel(self->job->cancellable);
    queue_dispatch(self);
}

void lq_render_worker_drop_thumbnails(LqRenderWorker *self) {
    for (Job *job; (job = g_queue_pop_head(&self->thumbnails));)
        free_job(job);
}
