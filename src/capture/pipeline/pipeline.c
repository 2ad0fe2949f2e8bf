#include "pipeline.h"

#include "base/exit-hooks.h"
#include "images/exr-file.h"
#include "images/png-file.h"
#include "journal-line.h"
#include "storage/hash.h"
#include "threads/thread-pool.h"

/* Holds one frame in flight. It belongs to the rendering thread, then to its encoding task, then to
 * the commit thread, which returns it empty. */
typedef struct {
    const LqAttempt *attempt;
    guint64 number;
    LqFrameNames names;
    LqRenderedFrame frame;
    LqTask *encoding; /* NULL if rendering failed */
    GError *error;
} Slot;

typedef struct {
    const LqAttempt *attempt;
    Slot *slots; /* their fixed number is what bounds memory */
    GAsyncQueue *free_slots;
    GAsyncQueue *in_flight; /* slots in frame order, then the pipeline itself as an end mark */
    GCancellable *halt;     /* cancelled by the user, or by the first failure */
    GMutex observer_mutex;
    guint64 rendered, current; /* the rendering thread's: how many frames, and which one now */
    GError *error;             /* the commit thread's: that of the first frame that failed */
    guint64 *next;
} Pipeline;

/* ---- In the thread pool ---- */

/* The files come in the order of their names. Each image is freed once it is encoded. */
static GBytes *encode_next(LqRenderedFrame *frame) {
    g_autoptr(LqImage) image = g_steal_pointer(&frame->image);
    if (image)
        return lq_png_encode(image);
    LqLayer **next = frame->layers;
    while (!*next)
        next++;
    g_autoptr(LqLayer) layer = g_steal_pointer(next);
    return lq_exr_encode(layer);
}

static void encode_and_stage(gpointer data) {
    Slot *slot = data;
    LqHash hashes[G_N_ELEMENTS(slot->names.items)];
    LqFrameFile files[G_N_ELEMENTS(slot->names.items)];
    for (guint i = 0; i < slot->names.count; i++) {
        g_autoptr(GBytes) bytes = encode_next(&slot->frame);
        hashes[i] = lq_hash_bytes(bytes);
        files[i] = (LqFrameFile){slot->names.items[i].text, hashes[i].text};
        if (!lq_run_writer_stage(slot->attempt->writer, files[i].path, bytes, &slot->error))
            return;
    }
    lq_journal_line_end(&slot->frame.line, files, slot->names.count, slot->attempt->is_forced);
}

/* ---- On the commit thread ---- */

static gboolean commit(Pipeline *pipeline, Slot *slot) {
    LQ_DELAY_EXIT;
    LqRunWriter *writer = pipeline->attempt->writer;
    if (!lq_run_writer_commit(writer, &slot->names, slot->frame.line.out, &slot->error))
        return FALSE;
    *pipeline->next = slot->number + 1;
    return TRUE;
}

static void announce(Pipeline *pipeline, const Slot *slot) {
    const LqAttempt *attempt = pipeline->attempt;
    g_autofree char *image =
        g_build_filename(lq_run_writer_get_path(attempt->writer), slot->names.items[0].text, NULL);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->observer_mutex);
    attempt->observer->committed(attempt->observer->data, slot->number, image);
}

static void discard(const Pipeline *pipeline, const Slot *slot) {
    for (guint i = 0; i < slot->names.count; i++)
        lq_run_writer_discard(pipeline->attempt->writer, slot->names.items[i].text);
}

static void commit_or_discard(Pipeline *pipeline, Slot *slot) {
    if (slot->error || pipeline->error)
        discard(pipeline, slot);
    else if (commit(pipeline, slot))
        announce(pipeline, slot);
    if (slot->error && !pipeline->error) {
        pipeline->error = g_steal_pointer(&slot->error);
        g_cancellable_cancel(pipeline->halt);
    }
}

/* It waits on the disk for the whole run, so it must not occupy a thread of the pool. */
static gpointer commit_in_order(gpointer data) {
    Pipeline *pipeline = data;
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    for (Slot *slot; (slot = g_async_queue_pop(pipeline->in_flight)) != data;) {
        g_clear_pointer(&slot->encoding, lq_task_wait);
        commit_or_discard(pipeline, slot);
        lq_rendered_frame_clear(&slot->frame);
        g_clear_error(&slot->error);
        g_async_queue_push(pipeline->free_slots, slot);
    }
    return NULL;
}

/* ---- On the rendering thread ---- */

static void on_sampled(gpointer data, guint done, guint total) {
    Pipeline *pipeline = data;
    const LqCaptureObserver *observer = pipeline->attempt->observer;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->observer_mutex);
    observer->sampled(observer->data, pipeline->current, pipeline->rendered, done, total);
}

/* The exit hook reads the slots' names. */
static void set_slot(Slot *slot, Slot value) {
    LQ_DELAY_EXIT;
    *slot = value;
}

static void name_files(Slot *slot) {
    LQ_DELAY_EXIT;
    slot->names = lq_run_name_files(&slot->attempt->job->request.settings, slot->number);
}

/* A frame that failed joins the queue too, so that errors are reported in frame order. */
static gboolean render_frame(Pipeline *pipeline, guint64 number) {
    const LqAttempt *attempt = pipeline->attempt;
    LqMonitor monitor = {on_sampled, pipeline, pipeline->halt};
    Slot *slot = g_async_queue_pop(pipeline->free_slots);
    set_slot(slot, (Slot){attempt, pipeline->current = number});
    gboolean is_rendered =
        lq_frame_renderer_render(attempt->renderer, number, &monitor, &slot->frame, &slot->error);
    if (is_rendered) {
        name_files(slot);
        slot->encoding = lq_task_start(encode_and_stage, slot);
    }
    pipeline->rendered++;
    g_async_queue_push(pipeline->in_flight, slot);
    return is_rendered;
}

static void render_frames(Pipeline *pipeline) {
    const GArray *ranges = pipeline->attempt->frames;
    for (guint i = 0; i < ranges->len; i++) {
        LqFrameRange range = g_array_index(ranges, LqFrameRange, i);
        for (guint64 k = 0, count = lq_frame_range_count(range); k < count; k++)
            if (!render_frame(pipeline, range.first + k * range.step))
                return;
    }
}

static void forward_cancel(GCancellable *cancellable, gpointer halt) {
    g_cancellable_cancel(halt);
}

static void discard_all(gpointer data) {
    const Pipeline *pipeline = data;
    for (guint i = 0; i < pipeline->attempt->job->resources.frames_in_flight; i++)
        discard(pipeline, &pipeline->slots[i]);
}

gboolean lq_pipeline_run(const LqAttempt *attempt, guint64 *next, GError **error) {
    g_autofree Slot *slots = g_new0(Slot, attempt->job->resources.frames_in_flight);
    g_autoptr(GAsyncQueue) free_slots = g_async_queue_new();
    g_autoptr(GAsyncQueue) in_flight = g_async_queue_new();
    g_autoptr(GCancellable) halt = g_cancellable_new();
    gulong handler =
        g_cancellable_connect(attempt->cancellable, G_CALLBACK(forward_cancel), halt, NULL);
    for (guint i = 0; i < attempt->job->resources.frames_in_flight; i++)
        g_async_queue_push(free_slots, &slots[i]);
    Pipeline pipeline = {attempt, slots, free_slots, in_flight, halt};
    pipeline.next = next;
    g_auto(LqExitHook) hook = {0};
    lq_exit_hook_add(&hook, discard_all, &pipeline);
    g_mutex_init(&pipeline.observer_mutex);
    GThread *committer = g_thread_new("commit", commit_in_order, &pipeline);

    render_frames(&pipeline);
    g_async_queue_push(in_flight, &pipeline);

    g_thread_join(committer);
    g_cancellable_disconnect(attempt->cancellable, handler);
    g_mutex_clear(&pipeline.observer_mutex);
    if (!pipeline.error)
        return TRUE;
    g_propagate_error(error, pipeline.error);
    return FALSE;
}
