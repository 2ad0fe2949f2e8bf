#include "feed.h"

#include "painter.h"

/* How long nothing must change before a picture is drawn finer. */
#define REST_MILLISECONDS 80

typedef enum { JOB_LOAD, JOB_SHOWING, JOB_SHOT, JOB_REFINEMENT } JobKind;

typedef struct {
    JobKind kind;
    LqMoment moment;
    gboolean reopens; /* a load */
    LqShowing *showing;
    gboolean is_moving;   /* the showing is no refinement */
    LqSharingId *sharing; /* or NULL */
    guint width, height;
    GTask *task;
    GCancellable *cancellable; /* of what makes a picture finer; else NULL */
    /* A refinement's. The order's moment is the job's. */
    LqOrder order;
    guint samples;
    /* What came of it. */
    GdkTexture *texture;
    GError *error;
} Job;

struct LqFeed {
    GFunc changed;
    gpointer data;
    /* The other thread uses these three, and the job that it is given. */
    LqPainter *painter;
    GCancellable *cancellable;
    guint done, total; /* atomic */

    GThreadPool *thread;
    Job *job; /* in the painter's hands */
    GQueue shots;
    LqScene *scene;        /* last loaded, or that failed to */
    GError *load_error;    /* of that scene */
    GError *showing_error; /* of this order */
    gboolean must_reopen;
    LqOrder order; /* with no scene before the first */
    LqShowing *showing;
    guint rest_timer, dispatcher;
    LqPacing pacing;
    LqGlImporter *importer; /* or NULL */
};

static Job *new_job(JobKind kind, const LqMoment *moment) {
    Job *job = g_new(Job, 1);
    *job = (Job){kind, lq_moment_ref(*moment)};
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
    g_clear_pointer(&job->showing, lq_showing_free);
    g_free(job->sharing);
    g_clear_error(&job->error);
    lq_moment_clear(&job->moment);
    g_free(job);
}

/* On the painter's thread */

static gboolean announce(gpointer data) {
    LqFeed *feed = data;
    feed->changed(feed->data, NULL);
    return G_SOURCE_REMOVE;
}

static void report_progress(gpointer data, guint done, guint total) {
    LqFeed *feed = data;
    g_atomic_int_set(&feed->done, done);
    g_atomic_int_set(&feed->total, total);
    g_idle_add(announce, feed);
}

static gboolean take_job_back(gpointer data);

static void work(gpointer job_data, gpointer feed_data) {
    Job *job = job_data;
    LqFeed *feed = feed_data;
    switch (job->kind) {
    case JOB_LOAD:
        if (job->reopens)
            lq_painter_unload(feed->painter);
        lq_painter_load(feed->painter, job->moment.scene, report_progress, feed, feed->cancellable,
                        &job->error);
        break;
    case JOB_SHOWING:
        lq_painter_finish_showing(feed->painter, job->showing, job->sharing, job->cancellable,
                                  &job->error);
        break;
    case JOB_SHOT:
        job->texture =
            lq_painter_draw_shot(feed->painter, &job->moment, job->width, job->height, &job->error);
        break;
    case JOB_REFINEMENT:
        job->texture = lq_painter_refine(feed->painter, &job->order, job->samples, job->cancellable,
                                         &job->error);
        break;
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, take_job_back, feed, NULL);
}

/* Choosing the next job */

static gboolean is_order_on_show(const LqFeed *feed) {
    return feed->showing && lq_order_equal(&feed->showing->order, &feed->order);
}

static gboolean can_draw(const LqFeed *feed) {
    return feed->order.moment.scene && !feed->showing_error &&
           !(feed->load_error && feed->scene == feed->order.moment.scene);
}

static gboolean needs_showing(const LqFeed *feed) {
    return can_draw(feed) && (!is_order_on_show(feed) || feed->showing->coarseness != LQ_SHARP);
}

static gboolean needs_refining(const LqFeed *feed) {
    return can_draw(feed) && feed->order.main.profile != LQ_PROFILE_RASTER &&
           is_order_on_show(feed) && lq_pacing_get_more_samples(feed->showing->picture.samples) > 0;
}

static Job *new_refinement(const LqFeed *feed) {
    Job *job = new_job(JOB_REFINEMENT, &feed->order.moment);
    job->order = feed->order;
    job->samples = lq_pacing_get_more_samples(feed->showing->picture.samples);
    job->cancellable = g_cancellable_new();
    return job;
}

/* Making a picture finer takes long, so it gives way to anything new. */
static void abandon_refinement(LqFeed *feed) {
    if (feed->job)
        g_cancellable_cancel(feed->job->cancellable);
}

static Job *new_load_job(LqFeed *feed, const LqMoment *moment) {
    Job *job = new_job(JOB_LOAD, moment);
    job->reopens = feed->must_reopen;
    feed->must_reopen = FALSE;
    g_atomic_int_set(&feed->total, 0);
    return job;
}

static Job *choose_showing(LqFeed *feed) {
    if (feed->scene != feed->order.moment.scene || feed->must_reopen)
        return new_load_job(feed, &feed->order.moment);
    gboolean is_on_show = is_order_on_show(feed);
    if (is_on_show && feed->rest_timer)
        return NULL;
    double coarseness = is_on_show ? lq_pacing_get_finer(&feed->pacing, feed->showing->coarseness)
                                   : lq_pacing_get_moving(&feed->pacing);
    Job *job = new_job(JOB_SHOWING, &feed->order.moment);
    job->is_moving = !is_on_show;
    job->cancellable = is_on_show ? g_cancellable_new() : NULL;
    job->showing = lq_showing_new(&feed->order, coarseness, feed->showing);
    if (feed->importer)
        job->sharing = g_memdup2(lq_gl_importer_get_id(feed->importer), sizeof *job->sharing);
    return job;
}

static void answer(Job *job) {
    g_autoptr(GTask) task = g_steal_pointer(&job->task);
    if (job->error)
        g_task_return_error(task, g_steal_pointer(&job->error));
    else
        g_task_return_pointer(task, g_steal_pointer(&job->texture), g_object_unref);
}

static gboolean is_worth_drawing(const LqFeed *feed, Job *job) {
    if (g_cancellable_set_error_if_cancelled(g_task_get_cancellable(job->task), &job->error))
        return FALSE;
    if (job->moment.scene != feed->scene)
        g_set_error_literal(&job->error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                            _("The World has changed"));
    else if (feed->load_error)
        job->error = g_error_copy(feed->load_error);
    return !job->error;
}

static Job *choose_shot(LqFeed *feed) {
    for (Job *job; (job = g_queue_pop_head(&feed->shots)); free_job(job)) {
        if (is_worth_drawing(feed, job))
            return job;
        answer(job);
    }
    return NULL;
}

/* Shots wait for an order of their scene, since only orders make the painter load. */
static Job *choose_job(LqFeed *feed) {
    if (needs_showing(feed) || (feed->must_reopen && feed->order.moment.scene))
        return choose_showing(feed);
    if (!feed->scene || feed->rest_timer)
        return NULL;
    Job *shot = choose_shot(feed);
    return shot || !needs_refining(feed) ? shot : new_refinement(feed);
}

static gboolean dispatch(gpointer data) {
    LqFeed *feed = data;
    feed->dispatcher = 0;
    if (feed->job)
        return G_SOURCE_REMOVE;
    feed->job = choose_job(feed);
    if (feed->job)
        g_thread_pool_push(feed->thread, feed->job, NULL);
    if (feed->job && feed->job->kind == JOB_LOAD)
        announce(feed);
    return G_SOURCE_REMOVE;
}

/* Not at once, so that several changes from one event make one picture. */
static void queue_dispatch(LqFeed *feed) {
    if (!feed->dispatcher)
        feed->dispatcher = g_idle_add_full(G_PRIORITY_DEFAULT, dispatch, feed, NULL);
}

static gboolean come_to_rest(gpointer data) {
    LqFeed *feed = data;
    feed->rest_timer = 0;
    queue_dispatch(feed);
    return G_SOURCE_REMOVE;
}

static void wait_for_rest(LqFeed *feed) {
    g_clear_handle_id(&feed->rest_timer, g_source_remove);
    feed->rest_timer = g_timeout_add(REST_MILLISECONDS, come_to_rest, feed);
}

/* Taking a job back */

/* While things move, every showing is overtaken before it is done, and is a step on the way. One of
 * a scene or a kind of view that has passed is not. */
static gboolean is_late(const LqFeed *feed, const LqOrder *order) {
    return order->moment.scene != feed->order.moment.scene ||
           order->is_framed != feed->order.is_framed;
}

/* After a refusal, this picture and all later ones are drawn again as copies. */
static gboolean import_picture(LqFeed *feed, LqPicture *picture) {
    g_autoptr(LqSharedImage) shared = g_steal_pointer(&picture->shared);
    if (shared && feed->importer)
        picture->texture = lq_gl_importer_take(feed->importer, shared);
    if (shared && !picture->texture)
        lq_feed_set_importer(feed, NULL);
    return !shared || picture->texture;
}

static void take_showing(LqFeed *feed, Job *job) {
    if (g_cancellable_is_cancelled(job->cancellable))
        return;
    if (job->error) {
        if (lq_order_equal(&job->showing->order, &feed->order))
            feed->showing_error = g_steal_pointer(&job->error);
        return;
    }
    const LqPicture *picture = &job->showing->picture;
    if (picture->seconds > 0)
        lq_pacing_learn(&feed->pacing, picture->coarseness, picture->seconds, job->is_moving);
    if (is_late(feed, &job->showing->order) || !import_picture(feed, &job->showing->picture))
        return;
    g_clear_pointer(&feed->showing, lq_showing_free);
    feed->showing = g_steal_pointer(&job->showing);
}

static void take_refinement(LqFeed *feed, Job *job) {
    if (g_cancellable_is_cancelled(job->cancellable))
        return;
    feed->showing_error = g_steal_pointer(&job->error);
    if (job->texture) {
        g_set_object(&feed->showing->picture.texture, job->texture);
        feed->showing->picture.samples = job->samples;
    }
}

static void take_scene(LqFeed *feed, Job *job) {
    g_clear_pointer(&feed->scene, lq_scene_unref);
    g_clear_error(&feed->load_error);
    feed->scene = lq_scene_ref(job->moment.scene);
    feed->load_error = g_steal_pointer(&job->error);
}

static gboolean take_job_back(gpointer data) {
    LqFeed *feed = data;
    Job *job = g_steal_pointer(&feed->job);
    queue_dispatch(feed);
    if (job->kind == JOB_LOAD)
        take_scene(feed, job);
    else if (job->kind == JOB_SHOWING)
        take_showing(feed, job);
    else if (job->kind == JOB_REFINEMENT)
        take_refinement(feed, job);
    if (job->task)
        answer(job);
    else
        announce(feed);
    free_job(job);
    return G_SOURCE_REMOVE;
}

LqFeed *lq_feed_new(LqLender *lender, GFunc changed, gpointer data) {
    LqFeed *feed = g_new(LqFeed, 1);
    *feed = (LqFeed){changed, data, lq_painter_new(lender), g_cancellable_new()};
    feed->thread = g_thread_pool_new(work, feed, 1, TRUE, NULL);
    return feed;
}

void lq_feed_free(LqFeed *feed) {
    g_cancellable_cancel(feed->cancellable);
    abandon_refinement(feed);
    g_thread_pool_free(feed->thread, FALSE, TRUE);
    while (g_source_remove_by_user_data(feed))
        continue;
    g_clear_pointer(&feed->job, free_job);
    g_queue_clear_full(&feed->shots, free_job);
    g_clear_pointer(&feed->showing, lq_showing_free);
    g_clear_pointer(&feed->scene, lq_scene_unref);
    g_clear_error(&feed->load_error);
    g_clear_error(&feed->showing_error);
    lq_moment_clear(&feed->order.moment);
    lq_feed_set_importer(feed, NULL);
    lq_painter_free(feed->painter);
    g_object_unref(feed->cancellable);
    g_free(feed);
}

void lq_feed_set_importer(LqFeed *feed, LqGlImporter *importer) {
    g_clear_pointer(&feed->importer, lq_gl_importer_free);
    feed->importer = importer;
}

void lq_feed_order(LqFeed *feed, const LqOrder *order) {
    if (lq_order_equal(order, &feed->order))
        return;
    LqMoment moment = lq_moment_ref(order->moment);
    lq_moment_clear(&feed->order.moment);
    feed->order = *order;
    feed->order.moment = moment;
    abandon_refinement(feed);
    g_clear_error(&feed->showing_error);
    wait_for_rest(feed);
    queue_dispatch(feed);
}

void lq_feed_reload(LqFeed *feed) {
    feed->must_reopen = TRUE;
    g_clear_error(&feed->load_error);
    g_clear_error(&feed->showing_error);
    queue_dispatch(feed);
}

void lq_feed_drop_shots(LqFeed *feed) {
    for (Job *job; (job = g_queue_pop_head(&feed->shots));)
        free_job(job);
}

const LqShowing *lq_feed_get_showing(const LqFeed *feed) {
    return feed->showing;
}

LqFeedStatus lq_feed_get_status(const LqFeed *feed) {
    const GError *error = feed->showing_error;
    if (!error && feed->scene == feed->order.moment.scene)
        error = feed->load_error;
    gboolean is_busy = feed->job && feed->job->kind != JOB_SHOT;
    return (LqFeedStatus){
        .is_loading = feed->job && feed->job->kind == JOB_LOAD,
        .done = (guint)g_atomic_int_get(&feed->done),
        .total = (guint)g_atomic_int_get(&feed->total),
        .samples = is_order_on_show(feed) ? feed->showing->picture.samples : 0,
        .failure = error ? error->message : NULL,
        .is_settled = feed->order.moment.scene && !is_busy && !feed->must_reopen &&
                      !needs_showing(feed) && !needs_refining(feed),
    };
}

void lq_feed_draw_shot(LqFeed *feed, const LqMoment *moment, guint width, guint height,
                       GTask *task) {
    Job *job = new_job(JOB_SHOT, moment);
    job->width = width;
    job->height = height;
    job->task = task;
    g_queue_push_tail(&feed->shots, job);
    if (feed->job && feed->job->kind == JOB_REFINEMENT)
        abandon_refinement(feed);
    queue_dispatch(feed);
}
