#include "inputs.h"

/* Belongs to its source. */
struct LqInputs {
    LqSource *source, *files;
    GMutex lock;
    GHashTable *paths;
};

static GBytes *read_and_note(gpointer data, const char *path, gsize limit, GError **error) {
    LqInputs *inputs = data;
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (!g_str_has_suffix(name, ".json")) {
        g_mutex_lock(&inputs->lock);
        g_hash_table_add(inputs->paths, g_strdup(path));
        g_mutex_unlock(&inputs->lock);
    }
    return lq_source_read(inputs->files, path, limit, error);
}

static void finalize(gpointer data) {
    g_autofree LqInputs *inputs = data;
    lq_source_unref(inputs->files);
    g_mutex_clear(&inputs->lock);
    g_hash_table_unref(inputs->paths);
}

LqInputs *lq_inputs_new(void) {
    LqInputs *inputs = g_new(LqInputs, 1);
    inputs->source = lq_source_new(read_and_note, inputs, finalize);
    inputs->files = lq_source_new_for_files();
    inputs->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mutex_init(&inputs->lock);
    return inputs;
}

void lq_inputs_free(LqInputs *inputs) {
    lq_source_unref(inputs->source);
}

LqSource *lq_inputs_get_source(LqInputs *inputs) {
    return inputs->source;
}

static void append_path(gpointer path, gpointer value, gpointer paths) {
    g_ptr_array_add(paths, g_strdup(path));
}

void lq_inputs_list(LqInputs *inputs, GPtrArray *paths) {
    g_mutex_lock(&inputs->lock);
    g_hash_table_foreach(inputs->paths, append_path, paths);
    g_mutex_unlock(&inputs->lock);
}
