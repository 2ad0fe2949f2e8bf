#include "texture-decoder.h"

#include "mipmaps.h"
#include "threads/thread-pool.h"

/* Decoded texels waiting or being made; one image may exceed it alone. */
#define MAX_TEXELS_IN_FLIGHT (64U << 20)

typedef struct {
    const LqDecodeJob *job;
    GPtrArray *levels;
    GError *error;
    LqTask *running; /* until it has been waited for */
} Task;

gboolean lq_texture_holds_color(const LqMaterial *material, LqTextureRole role) {
    return role == LQ_TEXTURE_BASE_COLOR || role == LQ_TEXTURE_EMISSIVE ||
           role == LQ_TEXTURE_SPECULAR_COLOR || role == LQ_TEXTURE_SHEEN_COLOR ||
           (role == LQ_TEXTURE_METALLIC_ROUGHNESS && material->specular_glossiness);
}

static void run_task(gpointer data) {
    Task *task = data;
    g_autoptr(LqImage) image = lq_texture_image_decode(task->job->image, &task->error);
    if (image)
        task->levels = lq_mipmaps_make(image, task->job->is_srgb);
}

/* Keeps every core busy while the first task is awaited and used. */
static void start_tasks(Task *tasks, guint count) {
    guint64 texels = 0;
    for (guint i = 0; i < MIN(count, lq_thread_pool_get_size() + 2); i++) {
        texels += (guint64)tasks[i].job->image->width * tasks[i].job->image->height;
        if (!tasks[i].running && (i == 0 || texels <= MAX_TEXELS_IN_FLIGHT))
            tasks[i].running = lq_task_start(run_task, &tasks[i]);
    }
}

static gboolean hand_over(Task *task, LqDecodedFunc on_decoded, gpointer data, GError **error) {
    g_clear_pointer(&task->running, lq_task_wait);
    g_autoptr(GPtrArray) levels = g_steal_pointer(&task->levels);
    if (!levels) {
        g_propagate_error(error, g_steal_pointer(&task->error));
        return FALSE;
    }
    return on_decoded(data, task->job, levels, error);
}

gboolean lq_decode_textures(const LqDecodeJob *jobs, guint count, LqDecodedFunc on_decoded,
                            gpointer data, GCancellable *cancellable, GError **error) {
    g_autofree Task *tasks = g_new0(Task, count);
    for (guint i = 0; i < count; i++)
        tasks[i].job = &jobs[i];

    gboolean ok = TRUE;
    for (guint i = 0; ok && i < count; i++) {
        start_tasks(&tasks[i], count - i);
        ok = !g_cancellable_set_error_if_cancelled(cancellable, error) &&
             hand_over(&tasks[i], on_decoded, data, error);
    }
    for (guint i = 0; i < count; i++) {
        g_clear_pointer(&tasks[i].running, lq_task_wait);
        g_clear_pointer(&tasks[i].levels, g_ptr_array_unref);
        g_clear_error(&tasks[i].error);
    }
    return ok;
}
