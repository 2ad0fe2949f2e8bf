#include "file-watcher.h"

#include "base/list.h"

#include "background.h"

#define QUIET_MILLISECONDS 250

struct LqFileWatcher {
    GSourceOnceFunc changed;
    gpointer data;
    GHashTable *monitors; /* path to GFileMonitor */
    LqDebouncer debouncer;
};

static void stop_monitor(gpointer monitor) {
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static GHashTable *make_monitor_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stop_monitor);
}

LqFileWatcher *lq_file_watcher_new(GSourceOnceFunc changed, gpointer data) {
    return g_memdup2(&(LqFileWatcher){changed, data, make_monitor_table()}, sizeof(LqFileWatcher));
}

void lq_file_watcher_free(LqFileWatcher *watcher) {
    lq_debouncer_cancel(&watcher->debouncer);
    g_hash_table_unref(watcher->monitors);
    g_free(watcher);
}

static void on_event(LqFileWatcher *watcher) {
    lq_debouncer_restart(&watcher->debouncer, QUIET_MILLISECONDS, watcher->changed, watcher->data);
}

static GFileMonitor *start_monitor(LqFileWatcher *watcher, const char *path) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor)
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_event), watcher);
    return monitor;
}

void lq_file_watcher_set_paths(LqFileWatcher *watcher, const GPtrArray *paths) {
    g_autoptr(GHashTable) before = watcher->monitors;
    watcher->monitors = make_monitor_table();
    LQ_EACH_POINTER (const char, path, paths) {
        g_autofree gpointer old_key = NULL;
        gpointer monitor = NULL;
        if (g_hash_table_contains(watcher->monitors, path))
            continue;
        if (!g_hash_table_steal_extended(before, path, &old_key, &monitor))
            monitor = start_monitor(watcher, path);
        if (monitor)
            g_hash_table_insert(watcher->monitors, g_strdup(path), monitor);
    }
}
