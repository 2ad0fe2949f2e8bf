/* The process's one pool of worker threads, for decoding, drawing, encoding and comparing. It
 * starts on first use and lasts. Every function is safe on any thread, the pool's own included:
 * whoever waits for work also does it, so a busy pool delays a caller but never blocks it. Work
 * runs in the caller's locale. */
#pragma once

#include <gio/gio.h>

/* LUSEQ_THREADS from the environment, or else the number of processors. */
guint lq_thread_pool_get_size(void);

/* Work that runs in the background while its owner goes on. */
typedef struct LqTask LqTask;
typedef void (*LqTaskFunc)(gpointer data);

/* The owner must call lq_task_wait, once. */
LqTask *lq_task_start(LqTaskFunc func, gpointer data);
/* Returns when the function has, and frees the task. */
void lq_task_wait(LqTask *task);

/* Called on several threads at once, in no order. */
typedef void (*LqIndexFunc)(gpointer data, guint index);

/* Calls `func` once for each index below `count`, on at most `max_threads` threads, where 0 is the
 * pool's size. Cancelling skips the calls that have not begun. None is running when it returns. */
gboolean lq_parallel_for(guint count, guint max_threads, LqIndexFunc func, gpointer data,
                         GCancellable *cancellable, GError **error);

/* In pixels. `right` and `bottom` are exclusive. */
typedef struct {
    guint left, top, right, bottom;
} LqPixelRect;

typedef void (*LqTileFunc)(gconstpointer data, LqPixelRect tile);

/* The same for small tiles that cover each pixel of an image once. */
gboolean lq_parallel_for_tiles(guint width, guint height, LqTileFunc func, gconstpointer data,
                               GCancellable *cancellable, GError **error);
