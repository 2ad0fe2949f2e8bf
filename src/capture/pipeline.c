#include "pipeline.h"

#include "frame-line.h"
#include "hash.h"
#include "png-file.h"

G_DEFINE_QUARK(lq - draw - error, lq_draw_error)

/* A frame in flight. It belongs to the drawing thread, then to an encoder, then, once it is
 * ready, to the committing thread. */
typedef struct {
    guint64 number;
    LqImage *image;
    LqJsonWriter line;
    GError *error;
    gboolean is_ready;
} Slot;

typedef struct {
    const LqWork *work;
    GThreadPool *encoders;
    GMutex mutex; /* guards the rest, and each slot's `is_ready` */
    GCond changed;
    GQueue in_flight; /* of Slot *, in order of frame */
    gboolean is_all_drawn;
    GError *error; /* that of frame `stopped_at` */
    guint64 stopped_at;
} Pipeline;

static void free_slot(Slot *slot) {
    g_string_free(slot->line.out, TRUE);
    g_clear_error(&slot->error);
    g_free(slot);
}

/* ---- The pool ---- */

static void encode(gpointer data, gpointer pipeline_data) {
    Slot *slot = data;
    Pipeline *pipeline = pipeline_data;
    LqShortText path = lq_run_name_image(slot->number);
    g_autoptr(GBytes) png = lq_png_encode(slot->image);
    g_clear_pointer(&slot->image, lq_image_unref);
    LqHash hash = lq_hash_bytes(png);
    lq_frame_line_end(&slot->line, &(LqFrameFile){path.text, hash.text}, 1);
    lq_run_writer_stage(pipeline->work->writer, path.text, png, &slot->error);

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
    }
    free_slot(slot);
    g_cond_broadcast(&pipeline->changed);
}

static void commit(const LqWork *work, Slot *slot, const char *path) {
    if (!lq_run_writer_commit(work->writer, (LqTexts){&path, 1}, slot->line.out, &slot->error))
        return;
    g_autofree char *image = g_build_filename(lq_run_writer_get_path(work->writer), path, NULL);
    work->observer->committed(work->observer->data, slot->number, image);
}

static gpointer commit_in_order(gpointer data) {
    Pipeline *pipeline = data;
    for (Slot *slot; (slot = wait_for_oldest(pipeline)); retire_oldest(pipeline)) {
        LqShortText path = lq_run_name_image(slot->number);
        if (slot->error)
            continue;
        if (pipeline->error) /* which only this thread changes */
            lq_run_writer_discard(pipeline->work->writer, path.text);
        else
            commit(pipeline->work, slot, path.text);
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

static void draw(const LqWork *work, LqFrame *frame, Slot *slot) {
    const LqJob *job = work->job;
    g_autoptr(GError) error = NULL;
    if (g_cancellable_set_error_if_cancelled(work->cancellable, &slot->error))
        return;
    if (!lq_frame_sample_number(frame, &job->clock, slot->number)) {
        lq_fail(&slot->error, LQ_ERROR_FAILED, _("The frame has no exact time"));
        return;
    }
    slot->image = lq_renderer_draw(work->renderer, frame, &lq_frame_get_shot(frame)->view,
                                   &job->render_settings, &error);
    if (slot->image)
        lq_frame_line_begin(&slot->line, job, frame, slot->number, work->is_forced);
    else
        g_set_error(&slot->error, LQ_DRAW_ERROR, 0, _("Vulkan on %s failed: %s"),
                    lq_device_get_info(job->device)->name, error->message);
}

/* A frame that was not drawn joins the queue too, so that its error waits its turn. */
static gboolean launch(Pipeline *pipeline, LqFrame *frame, guint64 number) {
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){.number = number, .line = {.out = g_string_new(NULL)}};
    draw(pipeline->work, frame, slot);
    gboolean is_drawn = slot->image != NULL;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
    slot->is_ready = !is_drawn;
    g_queue_push_tail(&pipeline->in_flight, slot);
    if (is_drawn)
        g_thread_pool_push(pipeline->encoders, slot, NULL);
    return is_drawn;
}

static void draw_all(Pipeline *pipeline) {
    const LqWork *work = pipeline->work;
    g_autoptr(LqFrame) frame = lq_frame_new(work->job->project.plan);
    for (guint i = 0; i < work->frames->len; i++) {
        LqFrameRange range = g_array_index(work->frames, LqFrameRange, i);
        for (guint64 k = 0, count = lq_frame_range_count(range); k < count; k++)
            if (!wait_for_room(pipeline) || !launch(pipeline, frame, range.first + k * range.step))
                return;
    }
}

static void finish_drawing(Pipeline *pipeline) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
    pipeline->is_all_drawn = TRUE;
    g_cond_broadcast(&pipeline->changed);
}

gboolean lq_pipeline_run(const LqWork *work, guint64 *stopped_at, GError **error) {
    Pipeline pipeline = {.work = work};
    g_mutex_init(&pipeline.mutex);
    g_cond_init(&pipeline.changed);
    pipeline.encoders = g_thread_pool_new(encode, &pipeline,
                                          (int)work->job->resources.frames_in_flight, TRUE, NULL);
    GThread *committer = g_thread_new("commit", commit_in_order, &pipeline);

    draw_all(&pipeline);
    finish_drawing(&pipeline);

    g_thread_join(committer);
    g_thread_pool_free(pipeline.encoders, FALSE, TRUE);
    g_cond_clear(&pipeline.changed);
    g_mutex_clear(&pipeline.mutex);
    if (!pipeline.error)
        return TRUE;
    *stopped_at = pipeline.stopped_at;
    g_propagate_error(error, pipeline.error);
    return FALSE;
}
