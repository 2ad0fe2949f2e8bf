#include "crew.h"

#include <stdatomic.h>

/* Pixels a side: neighbours share what is in the cache, and a block is soon done. */
#define BLOCK_SIZE 16U
#define MAX_THREADS 1024

typedef struct {
    guint width, height, columns, count;
    LqPixelsFunc work;
    gconstpointer data;
    GCancellable *cancellable;
    atomic_uint next;
} Shift;

guint lq_crew_get_size(void) {
    const char *text = g_getenv("LUSEQ_THREADS");
    guint64 size = 0;
    if (text && g_ascii_string_to_unsigned(text, 10, 1, MAX_THREADS, &size, NULL))
        return (guint)size;
    return g_get_num_processors();
}

static gpointer take_blocks(gpointer data) {
    Shift *shift = data;
    while (!g_cancellable_is_cancelled(shift->cancellable)) {
        guint number = atomic_fetch_add(&shift->next, 1);
        if (number >= shift->count)
            break;
        guint left = number % shift->columns * BLOCK_SIZE;
        guint top = number / shift->columns * BLOCK_SIZE;
        shift->work(shift->data, (LqPixelBox){left, top, MIN(left + BLOCK_SIZE, shift->width),
                                              MIN(top + BLOCK_SIZE, shift->height)});
    }
    return NULL;
}

gboolean lq_crew_cover(guint width, guint height, LqPixelsFunc work, gconstpointer data,
                       GCancellable *cancellable, GError **error) {
    guint columns = (width + BLOCK_SIZE - 1) / BLOCK_SIZE;
    guint count = columns * ((height + BLOCK_SIZE - 1) / BLOCK_SIZE);
    Shift shift = {width, height, columns, count, work, data, cancellable};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1, size = lq_crew_get_size(); i < MIN(size, count); i++)
        g_ptr_array_add(threads, g_thread_new("rays", take_blocks, &shift));
    take_blocks(&shift);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
