#include "pipeline.h"

#include "base/language.h"
#include "images/exr-file.h"
#include "images/png-file.h"
#include "journal-line.h"
#include "storage/hash.h"

/* A frame in flight. It belongs to the drawing thread, then to an encoder, then, once it is
 * ready, to the committing thread. */
typedef struct {
    guint64 number;
    LqFrameNames names;
    LqRenderedFrame drawing;
    GError *error;
    gboolean is_ready;
} Slot;

typedef struct {
    const LqAttempt *work;
    GThreadPool *encoders;
    GCancellable *halt; /* cancelled by the user, or by a failure, which makes more drawing vain */
    guint64 drawn, drawing; /* how many, and which one now; the drawing thread's */
    GMutex observer_mutex;
    GMutex mutex; /* guards the rest, and each slot's `is_ready` */
    GCond changed;
    GQueue in_flight; /* of Slot *, in order of frame */
    gboolean is_all_drawn;
    GError *error; /* that of frame `stopped_at` */
    guint64 stopped_at;
} Pipeline;

static void free_slot(Slot *slot) {
    lq_rendered_frame_clear(&slot->drawing);
    g_clear_error(&slot->error);
    g_free(slot);
}

/* ---- The pool ---- */

/* The files come in the order of their names. Each image is dropped once it is encoded. */
static GBytes *encode_next(LqRenderedFrame *drawing) {
    g_autoptr(LqImage) image = g_steal_pointer(&drawing->image);
    if (image)
        return lq_png_encode(image);
    LqLayer **next = drawing->layers;
    while (!*next)
        next++;
    g_autoptr(LqLayer) layer = g_steal_pointer(next);
    return lq_exr_encode(layer);
}

static void stage(const LqAttempt *work, Slot *slot) {
    LqHash hashes[G_N_ELEMENTS(slot->names.items)];
    LqFrameFile files[G_N_ELEMENTS(slot->names.items)];
    for (guint i = 0; i < slot->names.count; i++) {
        g_autoptr(GBytes) bytes = encode_next(&slot->drawing);
        hashes[i] = lq_hash_bytes(bytes);
        files[i] = (LqFrameFile){slot->names.items[i].text, hashes[i].text};
        if (!lq_run_writer_stage(work->writer, files[i].path, bytes, &slot->error))
            return;
    }
    lq_journal_line_end(&slot->drawing.line, files, slot->names.count, work->is_forced);
}

static void encode(gpointer data, gpointer pipeline_data) {
    Slot *slot = data;
    Pipeline *pipeline = pipeline_data;
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    stage(pipeline->work, slot);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
    slot->is_ready = TRUE;
    g_cond_broadcast(&pipeline->changed);
}

/* ---- The committing thread ---- */

/* NULL after the last. The slot stays in flight until it is retired. */
static Slot *wait_for_oldest(Pipeline *pipeline) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
    for (;;) {
        Slot *slot = g_queue_peek_head(&pipeline->in_flight);
        if (slot ? slot->is_ready : pipeline->is_all_drawn)
            return slot;
        g_cond_wait(&pipeline->changed, &pipeline->mutex);
    }
}

static void retire_oldest(Pipeline *pipeline) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
    Slot *slot = g_queue_pop_head(&pipeline->in_flight);
    if (slot->error && !pipeline->error) {
        pipeline->error = g_steal_pointer(&slot->error);
        pipeline->stopped_at = slot->number;
        g_cancellable_cancel(pipeline->halt);
    }
    free_slot(slot);
    g_cond_broadcast(&pipeline->changed);
}

static void commit(Pipeline *pipeline, Slot *slot) {
    const LqAttempt *work = pipeline->work;
    if (!lq_run_writer_commit(work->writer, &slot->names, slot->drawing.line.out, &slot->error))
        return;
    g_autofree char *image =
        g_build_filename(lq_run_writer_get_path(work->writer), slot->names.items[0].text, NULL);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->observer_mutex);
    work->observer->committed(work->observer->data, slot->number, image);
}

static gpointer commit_in_order(gpointer data) {
    Pipeline *pipeline = data;
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    for (Slot *slot; (slot = wait_for_oldest(pipeline)); retire_oldest(pipeline)) {
        /* Only this thread changes the pipeline's error. */
        if (!slot->error && !pipeline->error)
            commit(pipeline, slot);
        else
            for (guint i = 0; i < slot->names.count; i++)
                lq_run_writer_discard(pipeline->work->writer, slot->names.items[i].text);
    }
    return NULL;
}

/* ---- The drawing thread ---- */

/* FALSE once a frame has failed. */
static gboolean wait_for_room(Pipeline *pipeline) {
    guint room = pipeline->work->job->resources.frames_in_flight;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
    while (pipeline->in_flight.length >= room)
        g_cond_wait(&pipeline->changed, &pipeline->mutex);
    return !pipeline->error;
}

static void on_sampled(gpointer data, guint done, guint total) {
    Pipeline *pipeline = data;
    const LqCaptureObserver *observer = pipeline->work->observer;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->observer_mutex);
    observer->sampled(observer->data, pipeline->drawing, pipeline->drawn, done, total);
}

/* A frame that was not drawn joins the queue too, so that its error waits its turn. */
static gboolean launch(Pipeline *pipeline, guint64 number) {
    const LqAttempt *work = pipeline->work;
    LqMonitor monitor = {on_sampled, pipeline, pipeline->halt};
    Slot *slot = g_new0(Slot, 1);
    slot->number = pipeline->drawing = number;
    gboolean is_drawn =
        lq_frame_renderer_render(work->drawer, number, &monitor, &slot->drawing, &slot->error);
    if (is_drawn)
        slot->names = lq_run_name_files(&work->job->request.settings, number);
    pipeline->drawn++;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
    slot->is_ready = !is_drawn;
    g_queue_push_tail(&pipeline->in_flight, slot);
    g_cond_broadcast(&pipeline->changed);
    if (is_drawn)
        g_thread_pool_push(pipeline->encoders, slot, NULL);
    return is_drawn;
}

static void draw_all(Pipeline *pipeline) {
    const LqAttempt *work = pipeline->work;
    for (guint i = 0; i < work->frames->len; i++) {
        LqFrameRange range = g_array_index(work->frames, LqFrameRange, i);
        for (guint64 k = 0, count = lq_frame_range_count(range); k < count; k++)
            if (!wait_for_room(pipeline) || !launch(pipeline, range.first + k * range.step))
                return;
    }
}

static void finish_drawing(Pipeline *pipeline) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
    pipeline->is_all_drawn = TRUE;
    g_cond_broadcast(&pipeline->changed);
}

static void pass_on_cancel(GCancellable *cancellable, gpointer halt) {
    g_cancellable_cancel(halt);
}

gboolean lq_pipeline_run(const LqAttempt *work, guint64 *stopped_at, GError **error) {
    g_autoptr(GCancellable) halt = g_cancellable_new();
    gulong handler =
        g_cancellable_connect(work->cancellable, G_CALLBACK(pass_on_cancel), halt, NULL);
    Pipeline pipeline = {.work = work, .halt = halt};
    g_mutex_init(&pipeline.observer_mutex);
    g_mutex_init(&pipeline.mutex);
    g_cond_init(&pipeline.changed);
    pipeline.encoders = g_thread_pool_new(encode, &pipeline,
                                          (int)work->job->resources.frames_in_flight, TRUE, NULL);
    GThread *committer = g_thread_new("commit", commit_in_order, &pipeline);

    draw_all(&pipeline);
    finish_drawing(&pipeline);

    g_thread_join(committer);
    g_thread_pool_free(pipeline.encoders, FALSE, TRUE);
    g_cancellable_disconnect(work->cancellable, handler);
    g_cond_clear(&pipeline.changed);
    g_mutex_clear(&pipeline.mutex);
    g_mutex_clear(&pipeline.observer_mutex);
    if (!pipeline.error)
        return TRUE;
    *stopped_at = pipeline.stopped_at;
    g_propagate_error(error, pipeline.error);
    return FALSE;
}
