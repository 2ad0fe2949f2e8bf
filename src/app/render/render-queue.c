#include "render-queue.h"

#include "signals.h"

struct _LqRenderQueue {
    GObject parent_instance;
    GListStore *jobs;
};

G_DEFINE_FINAL_TYPE(LqRenderQueue, lq_render_queue, G_TYPE_OBJECT)

static guint changed_signal, finished_signal;

GListModel *lq_render_queue_get_jobs(LqRenderQueue *self) {
    return G_LIST_MODEL(self->jobs);
}

/* Borrowed; NULL past the end. */
static LqRenderJob *get_job(LqRenderQueue *self, guint index) {
    g_autoptr(LqRenderJob) job = g_list_model_get_item(G_LIST_MODEL(self->jobs), index);
    return job;
}

static LqRenderJob *find_job(LqRenderQueue *self, LqRenderJobState first, LqRenderJobState last) {
    LqRenderJob *job = NULL;
    for (guint i = 0; (job = get_job(self, i)); i++) {
        LqRenderJobState state = lq_render_job_get_status(job)->state;
        if (first <= state && state <= last)
            break;
    }
    return job;
}

LqRenderJob *lq_render_queue_get_running(LqRenderQueue *self) {
    return find_job(self, LQ_JOB_RUNNING, LQ_JOB_RUNNING);
}

guint lq_render_queue_count_pending(LqRenderQueue *self) {
    guint count = 0;
    for (guint i = 0; get_job(self, i); i++)
        count += lq_render_job_is_pending(get_job(self, i)) ? 1 : 0;
    return count;
}

static void advance(LqRenderQueue *self) {
    LqRenderJob *next = find_job(self, LQ_JOB_FREEZING, LQ_JOB_WAITING);
    if (next && !lq_render_queue_get_running(self) &&
        lq_render_job_get_status(next)->state == LQ_JOB_WAITING)
        lq_render_job_start(next);
    g_signal_emit(self, changed_signal, 0);
}

static void on_job_changed(LqRenderQueue *self, LqRenderJob *job) {
    if (!lq_render_job_is_pending(job))
        g_signal_emit(self, finished_signal, 0, job);
    advance(self);
}

void lq_render_queue_add(LqRenderQueue *self, LqRenderJob *job) {
    gboolean must_wait = lq_render_job_is_pending(job) && lq_render_queue_count_pending(self) > 0;
    g_list_store_append(self->jobs, job);
    LQ_CONNECT(job, "changed", on_job_changed, self);
    if (must_wait)
        lq_render_job_freeze(job);
    advance(self);
}

LqRenderJob *lq_render_queue_open(LqRenderQueue *self, const char *path, GError **error) {
    g_autoptr(LqRenderJob) job = lq_render_job_open(path, error);
    if (!job)
        return NULL;
    for (guint i = 0; get_job(self, i); i++)
        if (g_strcmp0(lq_render_job_get_status(get_job(self, i))->run,
                      lq_render_job_get_status(job)->run) == 0)
            return get_job(self, i);
    lq_render_queue_add(self, job);
    return job;
}

/* From the last, so that ending one does not start the next. */
void lq_render_queue_cancel_all(LqRenderQueue *self) {
    for (guint i = g_list_model_get_n_items(G_LIST_MODEL(self->jobs)); i-- > 0;)
        lq_render_job_cancel(get_job(self, i));
}

static void finalize(GObject *object) {
    g_object_unref(LQ_RENDER_QUEUE(object)->jobs);
    G_OBJECT_CLASS(lq_render_queue_parent_class)->finalize(object);
}

static void lq_render_queue_class_init(LqRenderQueueClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = LQ_NEW_SIGNAL("changed", 0);
    finished_signal = LQ_NEW_SIGNAL("finished", 1, LQ_TYPE_RENDER_JOB);
}

static void lq_render_queue_init(LqRenderQueue *self) {
    self->jobs = g_list_store_new(LQ_TYPE_RENDER_JOB);
}

LqRenderQueue *lq_render_queue_new(void) {
    return g_object_new(LQ_TYPE_RENDER_QUEUE, NULL);
}
