/* GLib locks with bare futexes, so without these everything behind a GMutex looks like a race. */
#include "annotations.h"

#include <gio/gio.h>

/* ---- Locks ---- */

void g_mutex_lock(GMutex *mutex) {
    REAL(g_mutex_lock)(mutex);
    tsan_acquire(mutex);
}

gboolean g_mutex_trylock(GMutex *mutex) {
    gboolean is_locked = REAL(g_mutex_trylock)(mutex);
    if (is_locked)
        tsan_acquire(mutex);
    return is_locked;
}

void g_mutex_unlock(GMutex *mutex) {
    tsan_release(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex) {
    tsan_release(mutex);
    REAL(g_cond_wait)(cond, mutex);
    tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time) {
    tsan_release(mutex);
    gboolean was_signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
    tsan_acquire(mutex);
    return was_signalled;
}

/* ---- One-time initialisation. The fast paths are atomic loads in GLib's macros, which
 * ThreadSanitizer sees as acquiring the same addresses. ---- */

typedef struct {
    GOnce *once;
    GThreadFunc func;
    gpointer data;
} OnceCall;

static gpointer run_once(gpointer data) {
    const OnceCall *call = data;
    gpointer result = call->func(call->data);
    tsan_release((void *)&call->once->status);
    return result;
}

gpointer g_once_impl(GOnce *once, GThreadFunc func, gpointer arg) {
    gpointer result = REAL(g_once_impl)(once, run_once, &(OnceCall){once, func, arg});
    tsan_acquire((void *)&once->status);
    return result;
}

gboolean(g_once_init_enter)(volatile void *location) {
    gboolean is_first = REAL(g_once_init_enter)(location);
    tsan_acquire((void *)location);
    return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result) {
    tsan_release((void *)location);
    REAL(g_once_init_leave)(location, result);
}

/* ---- Reference counts: each owner's work comes before the clean-up. ---- */

static _Thread_local GDestroyNotify box_clear_func;

static void clear_box(gpointer box) {
    tsan_acquire(box);
    box_clear_func(box);
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func) {
    tsan_release(mem_block);
    box_clear_func = clear_func;
    REAL(g_atomic_rc_box_release_full)(mem_block, clear_func ? clear_box : NULL);
}

/* ---- Queues and thread pools ---- */

void g_async_queue_push(GAsyncQueue *queue, gpointer data) {
    tsan_release(queue);
    REAL(g_async_queue_push)(queue, data);
}

gpointer g_async_queue_pop(GAsyncQueue *queue) {
    gpointer data = REAL(g_async_queue_pop)(queue);
    tsan_acquire(queue);
    return data;
}

/* Pushing and finishing have an address each, so that one task is not ordered after another. */
typedef struct {
    GFunc func;
    gpointer data;
    guint64 pushed, finished;
} Pool;

static void run_pool_task(gpointer task, gpointer data) {
    Pool *pool = data;
    tsan_acquire(&pool->pushed);
    pool->func(task, pool->data);
    tsan_release(&pool->finished);
}

GThreadPool *g_thread_pool_new(GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                               GError **error) {
    Pool *pool = g_memdup2(&(Pool){func, user_data}, sizeof(Pool));
    return REAL(g_thread_pool_new)(run_pool_task, pool, max_threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error) {
    tsan_release(&((Pool *)pool->user_data)->pushed);
    return REAL(g_thread_pool_push)(pool, data, error);
}

void g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait_) {
    Pool *ours = pool->user_data;
    REAL(g_thread_pool_free)(pool, immediate, wait_);
    if (wait_) {
        tsan_acquire(&ours->finished);
        g_free(ours);
    }
}

/* ---- GTask. Its thread function, its callback and the freeing of its data follow each other. ----
 */

typedef struct {
    GAsyncReadyCallback callback;
    gpointer callback_data, task_data;
    GTaskThreadFunc func;
    GDestroyNotify free_task_data;
} TaskHooks;

static TaskHooks *get_hooks(GTask *task) {
    return g_object_get_data(G_OBJECT(task), "tsan-hooks");
}

static void free_hooks(gpointer data) {
    TaskHooks *hooks = data;
    tsan_acquire(hooks);
    if (hooks->free_task_data)
        hooks->free_task_data(hooks->task_data);
    g_free(hooks);
}

static void run_task_callback(GObject *source, GAsyncResult *result, gpointer data) {
    TaskHooks *hooks = data;
    tsan_acquire(hooks);
    if (hooks->callback)
        hooks->callback(source, result, hooks->callback_data);
    tsan_release(hooks);
}

static void run_task_func(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    tsan_acquire(task);
    TaskHooks *hooks = get_hooks(task);
    hooks->func(task, source, data, cancellable);
    tsan_release(hooks);
}

GTask *g_task_new(gpointer source_object, GCancellable *cancellable, GAsyncReadyCallback callback,
                  gpointer callback_data) {
    TaskHooks *hooks = g_memdup2(&(TaskHooks){callback, callback_data}, sizeof(TaskHooks));
    GTask *task = REAL(g_task_new)(source_object, cancellable, run_task_callback, hooks);
    g_object_set_data_full(G_OBJECT(task), "tsan-hooks", hooks, free_hooks);
    return task;
}

void g_task_set_task_data(GTask *task, gpointer task_data, GDestroyNotify task_data_destroy) {
    get_hooks(task)->task_data = task_data;
    get_hooks(task)->free_task_data = task_data_destroy;
    REAL(g_task_set_task_data)(task, task_data, NULL);
}

void g_task_run_in_thread(GTask *task, GTaskThreadFunc task_func) {
    get_hooks(task)->func = task_func;
    tsan_release(task);
    REAL(g_task_run_in_thread)(task, run_task_func);
}

/* ---- The main loop ---- */

/* Given to the source indirectly, so that g_source_remove_by_user_data still finds `data`. */
typedef struct {
    GSourceFunc func;
    gpointer data;
    GDestroyNotify notify;
} IdleCallback;

static void ref_idle(gpointer callback) {
    g_atomic_rc_box_acquire(callback);
}

static void clear_idle(gpointer data) {
    const IdleCallback *callback = data;
    if (callback->notify)
        callback->notify(callback->data);
}

static void unref_idle(gpointer callback) {
    g_atomic_rc_box_release_full(callback, clear_idle);
}

static void get_idle(gpointer callback, GSource *source, GSourceFunc *func, gpointer *data) {
    tsan_acquire(callback);
    *func = ((IdleCallback *)callback)->func;
    *data = ((IdleCallback *)callback)->data;
}

guint g_idle_add_full(gint priority, GSourceFunc function, gpointer data, GDestroyNotify notify) {
    static GSourceCallbackFuncs funcs = {ref_idle, unref_idle, get_idle};
    IdleCallback *callback = g_atomic_rc_box_new(IdleCallback);
    *callback = (IdleCallback){function, data, notify};
    g_autoptr(GSource) source = g_idle_source_new();
    g_source_set_priority(source, priority);
    g_source_set_callback_indirect(source, callback, &funcs);
    tsan_release(callback);
    return g_source_attach(source, NULL);
}

guint g_idle_add(GSourceFunc function, gpointer data) {
    return g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, function, data, NULL);
}
