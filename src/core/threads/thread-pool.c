#include "threads/thread-pool.h"

#include <locale.h>

#define MAX_THREADS 1024
/* Pixels a side. Neighbours share what is in the cache, and cancelling waits for one tile. */
#define TILE_SIZE 16U

/* A loop whose indices any thread may claim. A worker that comes late finds none left, and touches
 * nothing of the owner's, so the task is counted and may outlive the wait. */
struct LqTask {
    LqIndexFunc func;
    gpointer data;
    GCancellable *cancellable;
    locale_t locale;
    LqTaskFunc single_func; /* for lq_task_start */
    gpointer single_data;
    GMutex mutex; /* guards the rest */
    GCond idle;
    guint next, count, running;
};

guint lq_thread_pool_get_size(void) {
    const char *text = g_getenv("LUSEQ_THREADS");
    guint64 size = 0;
    if (text && g_ascii_string_to_unsigned(text, 10, 1, MAX_THREADS, &size, NULL))
        return (guint)size;
    return g_get_num_processors();
}

static void clear_task(gpointer data) {
    LqTask *task = data;
    g_cond_clear(&task->idle);
    g_mutex_clear(&task->mutex);
}

/* Called with the mutex held, which it releases around each call. */
static void run_unclaimed(LqTask *task) {
    while (task->next < task->count && !g_cancellable_is_cancelled(task->cancellable)) {
        guint index = task->next++;
        task->running++;
        g_mutex_unlock(&task->mutex);
        locale_t own = uselocale(task->locale);
        task->func(task->data, index);
        uselocale(own);
        g_mutex_lock(&task->mutex);
        task->running--;
    }
    task->next = task->count;
    if (task->running == 0)
        g_cond_signal(&task->idle);
}

static void work(gpointer data, gpointer unused) {
    LqTask *task = data;
    g_mutex_lock(&task->mutex);
    run_unclaimed(task);
    g_mutex_unlock(&task->mutex);
    g_atomic_rc_box_release_full(task, clear_task);
}

static gpointer start_pool(gpointer unused) {
    return g_thread_pool_new(work, NULL, (int)lq_thread_pool_get_size(), TRUE, NULL);
}

static LqTask *new_task(LqTask fields) {
    LqTask *task = g_atomic_rc_box_dup(sizeof fields, &fields);
    task->locale = uselocale(NULL);
    g_mutex_init(&task->mutex);
    g_cond_init(&task->idle);
    return task;
}

static void add_worker(LqTask *task) {
    static GOnce pool = G_ONCE_INIT;
    g_thread_pool_push(g_once(&pool, start_pool, NULL), g_atomic_rc_box_acquire(task), NULL);
}

static void run_single(gpointer data, guint index) {
    LqTask *task = data;
    task->single_func(task->single_data);
}

LqTask *lq_task_start(LqTaskFunc func, gpointer data) {
    LqTask *task =
        new_task((LqTask){run_single, .single_func = func, .single_data = data, .count = 1});
    task->data = task;
    add_worker(task);
    return task;
}

void lq_task_wait(LqTask *task) {
    g_mutex_lock(&task->mutex);
    run_unclaimed(task);
    while (task->running > 0)
        g_cond_wait(&task->idle, &task->mutex);
    g_mutex_unlock(&task->mutex);
    g_atomic_rc_box_release_full(task, clear_task);
}

gboolean lq_parallel_for(guint count, guint max_threads, LqIndexFunc func, gpointer data,
                         GCancellable *cancellable, GError **error) {
    guint threads = MIN(count, lq_thread_pool_get_size());
    LqTask *task = new_task((LqTask){func, data, cancellable, .count = count});
    /* The caller is the first thread. */
    for (guint i = 1; i < threads && i != max_threads; i++)
        add_worker(task);
    lq_task_wait(task);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

typedef struct {
    guint width, height, columns;
    LqTileFunc func;
    gconstpointer data;
} TileGrid;

static void run_tile(gpointer data, guint index) {
    const TileGrid *grid = data;
    guint left = index % grid->columns * TILE_SIZE, top = index / grid->columns * TILE_SIZE;
    grid->func(grid->data, (LqPixelRect){left, top, MIN(left + TILE_SIZE, grid->width),
                                         MIN(top + TILE_SIZE, grid->height)});
}

gboolean lq_parallel_for_tiles(guint width, guint height, LqTileFunc func, gconstpointer data,
                               GCancellable *cancellable, GError **error) {
    TileGrid grid = {width, height, (width + TILE_SIZE - 1) / TILE_SIZE, func, data};
    guint rows = (height + TILE_SIZE - 1) / TILE_SIZE;
    return lq_parallel_for(grid.columns * rows, 0, run_tile, &grid, cancellable, error);
}
