#include "dependency-tracker.h"

/* Belongs to its source. */
struct LqDependencyTracker {
    LqSource *source, *files;
    GMutex lock;
    GHashTable *paths;
};

static GBytes *read_and_note(gpointer data, const char *path, gsize limit, GError **error) {
    LqDependencyTracker *inputs = data;
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (!g_str_has_suffix(name, ".json")) {
        g_mutex_lock(&inputs->lock);
        g_hash_table_add(inputs->paths, g_strdup(path));
        g_mutex_unlock(&inputs->lock);
    }
    return lq_source_read(inputs->files, path, limit, error);
}

static void finalize(gpointer data) {
    g_autofree LqDependencyTracker *inputs = data;
    lq_source_unref(inputs->files);
    g_mutex_clear(&inputs->lock);
    g_hash_table_unref(inputs->paths);
}

LqDependencyTracker *lq_dependency_tracker_new(void) {
    LqDependencyTracker *inputs = g_new(LqDependencyTracker, 1);
    inputs->source = lq_source_new(read_and_note, inputs, finalize);
    inputs->files = lq_source_new_for_files();
    inputs->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mutex_init(&inputs->lock);
    return inputs;
}

void lq_dependency_tracker_free(LqDependencyTracker *inputs) {
    lq_source_unref(inputs->source);
}

LqSource *lq_dependency_tracker_get_source(LqDependencyTracker *inputs) {
    return inputs->source;
}

static void append_path(gpointer path, gpointer value, gpointer paths) {
    g_ptr_array_add(paths, g_strdup(path));
}

void lq_dependency_tracker_list(LqDependencyTracker *inputs, GPtrArray *paths) {
    g_mutex_lock(&inputs->lock);
    g_hash_table_foreach(inputs->paths, append_path, paths);
    g_mutex_unlock(&inputs->lock);
}
