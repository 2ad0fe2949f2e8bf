#include "threads/thread-pool.h"

#include <locale.h>

#define THREADS 4

/* The counters are plain, so ThreadSanitizer sees whether the pool orders their accesses. */
static void count_index(gpointer data, guint index) {
    ((guint *)data)[index]++;
}

static void test_each_index_once(void) {
    for (guint count = 0; count < 300; count += 7) {
        guint calls[300] = {0};
        g_assert_true(lq_parallel_for(count, 0, count_index, calls, NULL, NULL));
        for (guint i = 0; i < G_N_ELEMENTS(calls); i++)
            g_assert_cmpuint(calls[i], ==, i < count);
    }
}

enum { WIDTH = 37, HEIGHT = 50 };

static void count_pixels(gconstpointer data, LqPixelRect tile) {
    guint *const *calls = data;
    g_assert_true(tile.right <= WIDTH && tile.bottom <= HEIGHT);
    for (guint y = tile.top; y < tile.bottom; y++)
        for (guint x = tile.left; x < tile.right; x++)
            (*calls)[y * WIDTH + x]++;
}

static void test_each_pixel_once(void) {
    g_autofree guint *calls = g_new0(guint, (gsize)WIDTH * HEIGHT);
    g_assert_true(lq_parallel_for_tiles(WIDTH, HEIGHT, count_pixels, &calls, NULL, NULL));
    for (guint i = 0; i < WIDTH * HEIGHT; i++)
        g_assert_cmpuint(calls[i], ==, 1);
}

/* Returns only once THREADS calls are running at the same time. */
static void meet(gpointer data, guint index) {
    int *arrived = data;
    g_atomic_int_inc(arrived);
    while (g_atomic_int_get(arrived) < THREADS)
        g_usleep(100);
}

static void note_thread(gpointer data, guint index) {
    ((pid_t *)data)[index] = gettid();
    g_usleep(200);
}

static void add_threads(GHashTable *seen, guint max_threads) {
    pid_t threads[40];
    lq_parallel_for(G_N_ELEMENTS(threads), max_threads, note_thread, threads, NULL, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
        g_hash_table_add(seen, GINT_TO_POINTER(threads[i]));
}

static void test_threads(void) {
    int arrived = 0;
    lq_parallel_for(THREADS, 0, meet, &arrived, NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    add_threads(seen, 1);
    g_assert_cmpuint(g_hash_table_size(seen), ==, 1);
    add_threads(seen, 2);
    g_assert_cmpuint(g_hash_table_size(seen), <=, 2);
    /* Threads that were started for each call would each have an id of their own. */
    for (int i = 0; i < 10; i++)
        add_threads(seen, 0);
    g_assert_cmpuint(g_hash_table_size(seen), <=, THREADS + 1);
}

typedef struct {
    GCancellable *cancellable;
    int calls;
} Cancelling;

static void cancel(gpointer data, guint index) {
    Cancelling *cancelling = data;
    g_atomic_int_inc(&cancelling->calls);
    g_cancellable_cancel(cancelling->cancellable);
}

static void test_cancel(void) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    Cancelling cancelling = {cancellable};
    g_assert_false(lq_parallel_for(1000, 0, cancel, &cancelling, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpint(cancelling.calls, <=, THREADS);
}

static void loop_in_task(gpointer data) {
    lq_parallel_for(50, 0, count_index, data, NULL, NULL);
}

/* More tasks than threads, each of which waits for a loop of its own. */
static void test_nesting(void) {
    guint calls[8 * THREADS][50] = {0};
    LqTask *tasks[G_N_ELEMENTS(calls)];
    for (guint i = 0; i < G_N_ELEMENTS(tasks); i++)
        tasks[i] = lq_task_start(loop_in_task, calls[i]);
    for (guint i = G_N_ELEMENTS(tasks); i-- > 0;) {
        lq_task_wait(tasks[i]);
        for (guint j = 0; j < G_N_ELEMENTS(calls[i]); j++)
            g_assert_cmpuint(calls[i][j], ==, 1);
    }
}

typedef struct {
    locale_t locale;
    int is_done;
} Background;

static void note_locale(gpointer data) {
    Background *background = data;
    background->locale = uselocale(NULL);
    g_atomic_int_set(&background->is_done, TRUE);
}

static void test_background(void) {
    locale_t locale = newlocale(LC_ALL_MASK, "C.UTF-8", NULL), before = uselocale(locale);
    Background background = {0};
    LqTask *task = lq_task_start(note_locale, &background);
    /* It must run without being waited for. */
    while (!g_atomic_int_get(&background.is_done))
        g_usleep(100);
    lq_task_wait(task);
    g_assert_true(background.locale == locale);
    uselocale(before);
    freelocale(locale);
}

int main(int argc, char **argv) {
    g_setenv("LUSEQ_THREADS", G_STRINGIFY(THREADS), TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/thread-pool/each-index-once", test_each_index_once);
    g_test_add_func("/thread-pool/each-pixel-once", test_each_pixel_once);
    g_test_add_func("/thread-pool/threads-are-limited-and-last", test_threads);
    g_test_add_func("/thread-pool/cancel", test_cancel);
    g_test_add_func("/thread-pool/nesting", test_nesting);
    g_test_add_func("/thread-pool/background", test_background);
    return g_test_run();
}
