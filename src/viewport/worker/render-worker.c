#include "render-worker.h"

#include "view-renderer.h"

/* How long nothing must change before a picture is drawn finer. */
#define REST_MILLISECONDS 80

typedef enum { JOB_LOAD, JOB_SHOWING, JOB_SHOT, JOB_REFINEMENT } JobKind;

typedef struct {
    JobKind kind;
    LqSceneSnapshot moment;
    gboolean reopens; /* a load */
    LqViewResult *showing;
    gboolean is_moving;   /* the showing is no refinement */
    LqSharingId *sharing; /* or NULL */
    guint width, height;
    GTask *task;
    GCancellable *cancellable; /* of what makes a picture finer; else NULL */
    /* A refinement's. The order's moment is the job's. */
    LqViewRequest order;
    guint samples;
    /* What came of it. */
    GdkTexture *texture;
    GError *error;
} Job;

struct LqRenderWorker {
    GFunc changed;
    gpointer data;
    /* The other thread uses these three, and the job that it is given. */
    LqViewRenderer *painter;
    GCancellable *cancellable;
    guint done, total; /* atomic */

    GThreadPool *thread;
    Job *job; /* in the painter's hands */
    GQueue shots;
    LqScene *scene;        /* last loaded, or that failed to */
    GError *load_error;    /* of that scene */
    GError *showing_error; /* of this order */
    gboolean must_reopen;
    LqViewRequest order; /* with no scene before the first */
    LqViewResult *showing;
    guint rest_timer, dispatcher;
    LqDynamicResolution pacing;
    LqGlImporter *importer; /* or NULL */
};

static Job *new_job(JobKind kind, const LqSceneSnapshot *moment) {
    Job *job = g_new(Job, 1);
    *job = (Job){kind, lq_scene_snapshot_ref(*moment)};
    return job;
}

static void free_job(gpointer data) {
    Job *job = data;
    if (job->task)
        g_task_return_new_error(job->task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "%s",
                                _("The viewport was closed"));
    g_clear_object(&job->task);
    g_clear_object(&job->texture);
    g_clear_object(&job->cancellable);
    g_clear_pointer(&job->showing, lq_view_result_free);
    g_free(job->sharing);
    g_clear_error(&job->error);
    lq_scene_snapshot_clear(&job->moment);
    g_free(job);
}

/* On the painter's thread */

static gboolean announce(gpointer data) {
    LqRenderWorker *worker = data;
    worker->changed(worker->data, NULL);
    return G_SOURCE_REMOVE;
}

static void report_progress(gpointer data, guint done, guint total) {
    LqRenderWorker *worker = data;
    g_atomic_int_set(&worker->done, done);
    g_atomic_int_set(&worker->total, total);
    g_idle_add(announce, worker);
}

static gboolean take_job_back(gpointer data);

static void work(gpointer job_data, gpointer feed_data) {
    Job *job = job_data;
    LqRenderWorker *worker = feed_data;
    switch (job->kind) {
    case JOB_LOAD:
        if (job->reopens)
            lq_view_renderer_unload(worker->painter);
        lq_view_renderer_load(worker->painter, job->moment.scene, report_progress, worker,
                              worker->cancellable, &job->error);
        break;
    case JOB_SHOWING:
        lq_view_renderer_draw_layers(worker->painter, job->showing, job->sharing, job->cancellable,
                                     &job->error);
        break;
    case JOB_SHOT:
        job->texture = lq_view_renderer_draw_thumbnail(worker->painter, &job->moment, job->width,
                                                       job->height, &job->error);
        break;
    case JOB_REFINEMENT:
        job->texture = lq_view_renderer_refine(worker->painter, &job->order, job->samples,
                                               job->cancellable, &job->error);
        break;
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, take_job_back, worker, NULL);
}

/* Choosing the next job */

static gboolean is_order_on_show(const LqRenderWorker *worker) {
    return worker->showing && lq_view_request_equal(&worker->showing->order, &worker->order);
}

static gboolean can_draw(const LqRenderWorker *worker) {
    return worker->order.moment.scene && !worker->showing_error &&
           !(worker->load_error && worker->scene == worker->order.moment.scene);
}

static gboolean needs_showing(const LqRenderWorker *worker) {
    return can_draw(worker) &&
           (!is_order_on_show(worker) || worker->showing->coarseness != LQ_SHARP);
}

static gboolean needs_refining(const LqRenderWorker *worker) {
    return can_draw(worker) && worker->order.main.profile != LQ_PROFILE_RASTER &&
           is_order_on_show(worker) &&
           lq_dynamic_resolution_get_more_samples(worker->showing->picture.samples) > 0;
}

static Job *new_refinement(const LqRenderWorker *worker) {
    Job *job = new_job(JOB_REFINEMENT, &worker->order.moment);
    job->order = worker->order;
    job->samples = lq_dynamic_resolution_get_more_samples(worker->showing->picture.samples);
    job->cancellable = g_cancellable_new();
    return job;
}

/* Making a picture finer takes long, so it gives way to anything new. */
static void abandon_refinement(LqRenderWorker *worker) {
    if (worker->job)
        g_cancellable_cancel(worker->job->cancellable);
}

static Job *new_load_job(LqRenderWorker *worker, const LqSceneSnapshot *moment) {
    Job *job = new_job(JOB_LOAD, moment);
    job->reopens = worker->must_reopen;
    worker->must_reopen = FALSE;
    g_atomic_int_set(&worker->total, 0);
    return job;
}

static Job *choose_showing(LqRenderWorker *worker) {
    if (worker->scene != worker->order.moment.scene || worker->must_reopen)
        return new_load_job(worker, &worker->order.moment);
    gboolean is_on_show = is_order_on_show(worker);
    if (is_on_show && worker->rest_timer)
        return NULL;
    double coarseness =
        is_on_show ? lq_dynamic_resolution_get_finer(&worker->pacing, worker->showing->coarseness)
                   : lq_dynamic_resolution_get_moving(&worker->pacing);
    Job *job = new_job(JOB_SHOWING, &worker->order.moment);
    job->is_moving = !is_on_show;
    job->cancellable = is_on_show ? g_cancellable_new() : NULL;
    job->showing = lq_view_result_new(&worker->order, coarseness, worker->showing);
    if (worker->importer)
        job->sharing = g_memdup2(lq_gl_importer_get_id(worker->importer), sizeof *job->sharing);
    return job;
}

static void answer(Job *job) {
    g_autoptr(GTask) task = g_steal_pointer(&job->task);
    if (job->error)
        g_task_return_error(task, g_steal_pointer(&job->error));
    else
        g_task_return_pointer(task, g_steal_pointer(&job->texture), g_object_unref);
}

static gboolean is_worth_drawing(const LqRenderWorker *worker, Job *job) {
    if (g_cancellable_set_error_if_cancelled(g_task_get_cancellable(job->task), &job->error))
        return FALSE;
    if (job->moment.scene != worker->scene)
        g_set_error_literal(&job->error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                            _("The World has changed"));
    else if (worker->load_error)
        job->error = g_error_copy(worker->load_error);
    return !job->error;
}

static Job *choose_shot(LqRenderWorker *worker) {
    for (Job *job; (job = g_queue_pop_head(&worker->shots)); free_job(job)) {
        if (is_worth_drawing(worker, job))
            return job;
        answer(job);
    }
    return NULL;
}

/* Shots wait for an order of their scene, since only orders make the painter load. */
static Job *choose_job(LqRenderWorker *worker) {
    if (needs_showing(worker) || (worker->must_reopen && worker->order.moment.scene))
        return choose_showing(worker);
    if (!worker->scene || worker->rest_timer)
        return NULL;
    Job *shot = choose_shot(worker);
    return shot || !needs_refining(worker) ? shot : new_refinement(worker);
}

static gboolean dispatch(gpointer data) {
    LqRenderWorker *worker = data;
    worker->dispatcher = 0;
    if (worker->job)
        return G_SOURCE_REMOVE;
    worker->job = choose_job(worker);
    if (worker->job)
        g_thread_pool_push(worker->thread, worker->job, NULL);
    if (worker->job && worker->job->kind == JOB_LOAD)
        announce(worker);
    return G_SOURCE_REMOVE;
}

/* Not at once, so that several changes from one event make one picture. */
static void queue_dispatch(LqRenderWorker *worker) {
    if (!worker->dispatcher)
        worker->dispatcher = g_idle_add_full(G_PRIORITY_DEFAULT, dispatch, worker, NULL);
}

static gboolean come_to_rest(gpointer data) {
    LqRenderWorker *worker = data;
    worker->rest_timer = 0;
    queue_dispatch(worker);
    return G_SOURCE_REMOVE;
}

static void wait_for_rest(LqRenderWorker *worker) {
    g_clear_handle_id(&worker->rest_timer, g_source_remove);
    worker->rest_timer = g_timeout_add(REST_MILLISECONDS, come_to_rest, worker);
}

/* Taking a job back */

/* While things move, every showing is overtaken before it is done, and is a step on the way. One of
 * a scene or a kind of view that has passed is not. */
static gboolean is_late(const LqRenderWorker *worker, const LqViewRequest *order) {
    return order->moment.scene != worker->order.moment.scene ||
           order->is_framed != worker->order.is_framed;
}

/* After a refusal, this picture and all later ones are drawn again as copies. */
static gboolean import_picture(LqRenderWorker *worker, LqViewLayer *picture) {
    g_autoptr(LqSharedImage) shared = g_steal_pointer(&picture->shared);
    if (shared && worker->importer)
        picture->texture = lq_gl_importer_take(worker->importer, shared);
    if (shared && !picture->texture)
        lq_render_worker_set_importer(worker, NULL);
    return !shared || picture->texture;
}

static void take_showing(LqRenderWorker *worker, Job *job) {
    if (g_cancellable_is_cancelled(job->cancellable))
        return;
    if (job->error) {
        if (lq_view_request_equal(&job->showing->order, &worker->order))
            worker->showing_error = g_steal_pointer(&job->error);
        return;
    }
    const LqViewLayer *picture = &job->showing->picture;
    if (picture->seconds > 0)
        lq_dynamic_resolution_learn(&worker->pacing, picture->coarseness, picture->seconds,
                                    job->is_moving);
    if (is_late(worker, &job->showing->order) || !import_picture(worker, &job->showing->picture))
        return;
    g_clear_pointer(&worker->showing, lq_view_result_free);
    worker->showing = g_steal_pointer(&job->showing);
}

static void take_refinement(LqRenderWorker *worker, Job *job) {
    if (g_cancellable_is_cancelled(job->cancellable))
        return;
    worker->showing_error = g_steal_pointer(&job->error);
    if (job->texture) {
        g_set_object(&worker->showing->picture.texture, job->texture);
        worker->showing->picture.samples = job->samples;
    }
}

static void take_scene(LqRenderWorker *worker, Job *job) {
    g_clear_pointer(&worker->scene, lq_scene_unref);
    g_clear_error(&worker->load_error);
    worker->scene = lq_scene_ref(job->moment.scene);
    worker->load_error = g_steal_pointer(&job->error);
}

static gboolean take_job_back(gpointer data) {
    LqRenderWorker *worker = data;
    Job *job = g_steal_pointer(&worker->job);
    queue_dispatch(worker);
    if (job->kind == JOB_LOAD)
        take_scene(worker, job);
    else if (job->kind == JOB_SHOWING)
        take_showing(worker, job);
    else if (job->kind == JOB_REFINEMENT)
        take_refinement(worker, job);
    if (job->task)
        answer(job);
    else
        announce(worker);
    free_job(job);
    return G_SOURCE_REMOVE;
}

LqRenderWorker *lq_render_worker_new(LqRaySceneCache *ray_cache, GFunc changed, gpointer data) {
    LqRenderWorker *worker = g_new(LqRenderWorker, 1);
    *worker = (LqRenderWorker){changed, data, lq_view_renderer_new(ray_cache), g_cancellable_new()};
    worker->thread = g_thread_pool_new(work, worker, 1, TRUE, NULL);
    return worker;
}

void lq_render_worker_free(LqRenderWorker *worker) {
    g_cancellable_cancel(worker->cancellable);
    abandon_refinement(worker);
    g_thread_pool_free(worker->thread, FALSE, TRUE);
    while (g_source_remove_by_user_data(worker))
        continue;
    g_clear_pointer(&worker->job, free_job);
    g_queue_clear_full(&worker->shots, free_job);
    g_clear_pointer(&worker->showing, lq_view_result_free);
    g_clear_pointer(&worker->scene, lq_scene_unref);
    g_clear_error(&worker->load_error);
    g_clear_error(&worker->showing_error);
    lq_scene_snapshot_clear(&worker->order.moment);
    lq_render_worker_set_importer(worker, NULL);
    lq_view_renderer_free(worker->painter);
    g_object_unref(worker->cancellable);
    g_free(worker);
}

void lq_render_worker_set_importer(LqRenderWorker *worker, LqGlImporter *importer) {
    g_clear_pointer(&worker->importer, lq_gl_importer_free);
    worker->importer = importer;
}

void lq_render_worker_request(LqRenderWorker *worker, const LqViewRequest *order) {
    if (lq_view_request_equal(order, &worker->order))
        return;
    LqSceneSnapshot moment = lq_scene_snapshot_ref(order->moment);
    lq_scene_snapshot_clear(&worker->order.moment);
    worker->order = *order;
    worker->order.moment = moment;
    abandon_refinement(worker);
    g_clear_error(&worker->showing_error);
    wait_for_rest(worker);
    queue_dispatch(worker);
}

void lq_render_worker_reload(LqRenderWorker *worker) {
    worker->must_reopen = TRUE;
    g_clear_error(&worker->load_error);
    g_clear_error(&worker->showing_error);
    queue_dispatch(worker);
}

void lq_render_worker_drop_thumbnails(LqRenderWorker *worker) {
    for (Job *job; (job = g_queue_pop_head(&worker->shots));)
        free_job(job);
}

const LqViewResult *lq_render_worker_get_result(const LqRenderWorker *worker) {
    return worker->showing;
}

LqWorkerStatus lq_render_worker_get_status(const LqRenderWorker *worker) {
    const GError *error = worker->showing_error;
    if (!error && worker->scene == worker->order.moment.scene)
        error = worker->load_error;
    gboolean is_busy = worker->job && worker->job->kind != JOB_SHOT;
    return (LqWorkerStatus){
        .is_loading = worker->job && worker->job->kind == JOB_LOAD,
        .done = (guint)g_atomic_int_get(&worker->done),
        .total = (guint)g_atomic_int_get(&worker->total),
        .samples = is_order_on_show(worker) ? worker->showing->picture.samples : 0,
        .failure = error ? error->message : NULL,
        .is_settled = worker->order.moment.scene && !is_busy && !worker->must_reopen &&
                      !needs_showing(worker) && !needs_refining(worker),
    };
}

void lq_render_worker_draw_thumbnail(LqRenderWorker *worker, const LqSceneSnapshot *moment,
                                     guint width, guint height, GTask *task) {
    Job *job = new_job(JOB_SHOT, moment);
    job->width = width;
    job->height = height;
    job->task = task;
    g_queue_push_tail(&worker->shots, job);
    if (worker->job && worker->job->kind == JOB_REFINEMENT)
        abandon_refinement(worker);
    queue_dispatch(worker);
}
