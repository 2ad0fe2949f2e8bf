#include "freeze.h"

#include "hash.h"

struct LqFreezer {
    LqSource *files, *source;
    GMutex mutex;
    GTree *read; /* absolute path to GBytes */
    guint64 bytes;
    GStringChunk *texts;
};

static int compare_paths(gconstpointer a, gconstpointer b, gpointer unused) {
    return strcmp(a, b);
}

static GBytes *read_once(gpointer data, const char *path, gsize limit, GError **error) {
    LqFreezer *freezer = data;
    if (!g_utf8_validate(path, -1, NULL)) {
        lq_fail(error, LQ_ERROR_INVALID, _("a run can only record paths that are UTF-8"));
        return NULL;
    }
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&freezer->mutex);
    GBytes *bytes = g_tree_lookup(freezer->read, path);
    if (!bytes) {
        bytes = lq_source_read(freezer->files, path, limit, error);
        if (!bytes)
            return NULL;
        g_tree_insert(freezer->read, g_strdup(path), bytes);
        freezer->bytes += g_bytes_get_size(bytes);
    }
    if (g_bytes_get_size(bytes) <= limit)
        return g_bytes_ref(bytes);
    lq_fail(error, LQ_ERROR_INVALID, _("the file is past the limit of %zu bytes"), limit);
    return NULL;
}

LqFreezer *lq_freezer_new(void) {
    LqFreezer *freezer = g_new0(LqFreezer, 1);
    freezer->files = lq_source_new_for_files();
    freezer->source = lq_source_new(read_once, freezer, NULL);
    g_mutex_init(&freezer->mutex);
    freezer->read = g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
    freezer->texts = g_string_chunk_new(4096);
    return freezer;
}

void lq_freezer_free(LqFreezer *freezer) {
    lq_source_unref(freezer->files);
    lq_source_unref(freezer->source);
    g_mutex_clear(&freezer->mutex);
    g_tree_unref(freezer->read);
    g_string_chunk_free(freezer->texts);
    g_free(freezer);
}

LqSource *lq_freezer_get_source(LqFreezer *freezer) {
    return freezer->source;
}

guint64 lq_freezer_count_bytes(const LqFreezer *freezer) {
    return freezer->bytes;
}

/* What all the paths begin with, the first and the last in order do too. */
static gsize measure_common_folder(GTree *paths) {
    const char *first = g_tree_node_key(g_tree_node_first(paths));
    const char *last = g_tree_node_key(g_tree_node_last(paths));
    gsize length = 0;
    for (gsize i = 0; first[i] && first[i] == last[i]; i++)
        if (first[i] == '/')
            length = i;
    return length;
}

void lq_freezer_list(LqFreezer *freezer, GArray *inputs, GPtrArray *contents) {
    gsize common = measure_common_folder(freezer->read);
    for (GTreeNode *node = g_tree_node_first(freezer->read); node; node = g_tree_node_next(node)) {
        const char *source = g_tree_node_key(node);
        GBytes *bytes = g_tree_node_value(node);
        g_autofree char *path = g_build_filename(LQ_INPUTS_NAME, source + common, NULL);
        LqRunInput input = {
            .path = g_string_chunk_insert(freezer->texts, path),
            .source = source,
            .sha256 = g_string_chunk_insert(freezer->texts, lq_hash_bytes(bytes).text),
            .bytes = g_bytes_get_size(bytes),
        };
        g_array_append_val(inputs, input);
        g_ptr_array_add(contents, bytes);
    }
}
