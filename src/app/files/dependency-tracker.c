#include "dependency-tracker.h"

static GBytes *read_and_track(gpointer data, const char *path, gsize limit, GError **error) {
    LqDependencyTracker *self = data;
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (!g_str_has_suffix(name, ".json")) {
        g_mutex_lock(&self->lock);
        g_hash_table_add(self->paths, g_strdup(path));
        g_mutex_unlock(&self->lock);
    }
    return lq_source_read(self->files, path, limit, error);
}

static void finalize(gpointer data) {
    g_autofree LqDependencyTracker *self = data;
    lq_source_unref(self->files);
    g_mutex_clear(&self->lock);
    g_hash_table_unref(self->paths);
}

LqDependencyTracker *lq_dependency_tracker_new(void) {
    LqDependencyTracker *self = g_new(LqDependencyTracker, 1);
    self->source = lq_source_new(read_and_track, self, finalize);
    self->files = lq_source_new_for_files();
    self->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mutex_init(&self->lock);
    return self;
}

static void append_path(gpointer path, gpointer value, gpointer paths) {
    g_ptr_array_add(paths, g_strdup(path));
}

void lq_dependency_tracker_list(LqDependencyTracker *self, GPtrArray *paths) {
    g_mutex_lock(&self->lock);
    g_hash_table_foreach(self->paths, append_path, paths);
    g_mutex_unlock(&self->lock);
}
